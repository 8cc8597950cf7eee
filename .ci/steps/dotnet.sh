#!/usr/bin/env bash
# The NuGet package: linted, packed, and used outside the checkout from a local feed. Then its
# sources and tests on Mono's class libraries, which are what Unity has.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

need_conda_packages dotnet dotnet-sdk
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

# test_with NAME COMMAND...
test_with() {
    say "Testing on $1"
    "${@:2}" "$root/include/segcast/segcast.h" "$outside/answers" "$outside/layouts.c"
    gcc -std=c11 -fsyntax-only -I"$root/include" "$outside/layouts.c"
}

configure dotnet/native -DCMAKE_BUILD_TYPE=Debug -DBUILD_SHARED_LIBS=ON \
    -DSEGCAST_BUILD_TESTS=OFF -DSEGCAST_BUILD_TOOLS=OFF
compile dotnet/native segcast
native=$root/build/ci/dotnet/native/src
gcc -std=c11 -Wall -Wextra -Werror -Iinclude dotnet/tests/reference.c -L"$native" -lsegcast \
    -o "$outside/reference"
LD_LIBRARY_PATH=$native "$outside/reference" >"$outside/answers"

# The tests hold the raw calls to the header. The safe API must use all of those but the version as
# a number, since it reads the string.
calls_in() {
    grep -rhoP "$1" "$2" | sort -u
}
expect "raw calls that the safe API leaves out" "$(comm -23 \
    <(calls_in '\bsegcast_\w+(?=\()' dotnet/src/Raw) \
    <(calls_in 'Native\.\Ksegcast_\w+' dotnet/src/Safe))" segcast_version

say "Linting and packing"
with_sdk dotnet format whitespace dotnet --folder --verify-no-changes
# As pack.sh finds it when it has no argument.
rid=$(with_sdk dotnet msbuild dotnet/src -getProperty:NETCoreSdkPortableRuntimeIdentifier)
with_sdk dotnet/pack.sh "$rid=$native/libsegcast.so"

# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```csharp/,/^```$/{/^```$/q;/^```/!p}' docs/csharp.md | diff dotnet/example/Program.cs -

cp -r dotnet/{.editorconfig,Directory.Build.props,example,tests} "$outside"
mcs -unsafe -target:library -out:"$outside/Segcast.Binding.dll" \
    examples/csharp/{Constants,NativeMethods,Scene,StatusExtensions,Structs}.cs
cd "$outside"
for project in example tests; do
    quietly with_sdk dotnet build "$project" --configuration Release --disable-build-servers \
        --source "$SEGCAST_NUGET_FEED" --output "out/$project"
done
with_sdk dotnet out/example/Example.dll | diff example/expected.txt -
test_with .NET with_sdk dotnet out/tests/Tests.dll

# As Unity takes them: all the sources in one assembly, here with the library in the process.
mapfile -t sources < <(find "$root/dotnet/src"/{Raw,Safe} tests -name '*.cs' -not -path '*/obj/*')
quietly with_sdk dotnet "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -noconfig -nostdlib -unsafe \
    -langversion:9 -nullable -warnaserror -optimize -define:UNITY_IOS -out:Tests.exe \
    -r:/usr/lib/mono/4.5/{mscorlib,System,System.Core,System.Numerics}.dll \
    -r:Segcast.Binding.dll "${sources[@]}"
test_with Mono env LD_PRELOAD="$native/libsegcast.so" LD_LIBRARY_PATH="$native" mono Tests.exe
