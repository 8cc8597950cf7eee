#!/usr/bin/env bash
# The NuGet package: linted, packed, and used by net8.0 projects outside the checkout, from a local
# feed. With SEGCAST_CI_ALL=1, also its sources and tests on Mono's class libraries, as in Unity.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

need_conda_packages dotnet dotnet-sdk=8.0
make_outside_folder
export DOTNET_ROOT=$conda_prefix/lib/dotnet
export PATH=$DOTNET_ROOT:$PATH DOTNET_CLI_HOME=$outside/home NUGET_PACKAGES=$outside/packages
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export SEGCAST_NUGET_FEED=$outside/feed

# The SDK needs conda's libraries, which the C compiler must not see.
with_sdk() {
    LD_LIBRARY_PATH=$conda_prefix/lib "$@"
}

# The first block of this kind in the manual.
from_manual() {
    sed -n "/^\`\`\`$1/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`\`\`/!p}" "$root/docs/csharp.md"
}

calls_in() {
    grep -rhoP "$1" "$2" | sort -u
}

configure dotnet/native -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON \
    -DSEGCAST_BUILD_TESTS=OFF -DSEGCAST_BUILD_TOOLS=OFF
compile dotnet/native segcast
native=$root/build/ci/dotnet/native/src
gcc -std=c11 -Wall -Wextra -Werror -Iinclude tests/bindings/fixture.c -L"$native" -lsegcast \
    -o "$outside/fixture"
LD_LIBRARY_PATH=$native "$outside/fixture" >"$outside/answers"

# The safe API reads the version as a string.
expect "raw calls that the safe API leaves out" "$(comm -23 \
    <(calls_in '\bsegcast_\w+(?=\()' dotnet/src/Raw) \
    <(calls_in 'Native\.\Ksegcast_\w+' dotnet/src/Safe))" segcast_version

say "Packing" # The compiler checks the formatting too.
# As pack.sh finds it when it has no argument.
rid=$(with_sdk dotnet msbuild dotnet/src -getProperty:NETCoreSdkPortableRuntimeIdentifier)
with_sdk dotnet/pack.sh "$rid=$native/libsegcast.so"

cp -r dotnet/{.editorconfig,Directory.Build.props,example,tests} "$outside"
cd "$outside"
from_manual csharp | diff example/Program.cs -
for project in example tests; do
    quietly with_sdk dotnet build "$project" --disable-build-servers \
        --source "$SEGCAST_NUGET_FEED" --output "out/$project"
done
expect "the package's frameworks" "$(ls packages/segcast/*/lib)" netstandard2.1

say "Testing on .NET"
with_sdk dotnet out/example/Example.dll | diff <(from_manual text) -
with_sdk dotnet out/tests/Tests.dll answers
[ "${SEGCAST_CI_ALL:-}" = 1 ] || exit 0

# As Unity takes them: all the sources in one assembly, here with the library in the process.
say "Testing on Mono"
mapfile -t sources < <(find "$root/dotnet/src"/{Raw,Safe} tests -name '*.cs' -not -path '*/obj/*')
quietly with_sdk dotnet "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -noconfig -nostdlib -unsafe \
    -langversion:9 -nullable -warnaserror -optimize -define:UNITY_IOS -out:Tests.exe \
    -r:/usr/lib/mono/4.5/{mscorlib,System,System.Core,System.Numerics}.dll "${sources[@]}"
LD_PRELOAD=$native/libsegcast.so LD_LIBRARY_PATH=$native mono Tests.exe answers
