#!/usr/bin/env bash
# Makes the NuGet package in build/nuget. Usage: dotnet/pack.sh [RID=LIBRARY...]
# With no argument it builds the native library for this machine. Otherwise it packs those given,
# such as linux-x64=build/shared/src/libsegcast.so win-x64=build/mingw/src/libsegcast.dll.
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/../tools/lib.sh"

command -v dotnet >/dev/null || die "install the .NET SDK, version 8 or later"
work=$root/build/dotnet
feed=${SEGCAST_NUGET_FEED:-$root/build/nuget}

# What DllImport("segcast") looks for. MinGW's libsegcast.dll is not among those names.
library_name() {
    case $1 in
    win-*) echo segcast.dll ;;
    osx-*) echo libsegcast.dylib ;;
    *) echo libsegcast.so ;;
    esac
}

if [ $# -eq 0 ]; then
    need_build_packages
    build_preset shared segcast
    rid=$(dotnet msbuild "$root/dotnet/src" -getProperty:NETCoreSdkPortableRuntimeIdentifier)
    set -- "$rid=$(find "$root/build/shared" -name '*segcast.dll' -o -name libsegcast.so \
        -o -name libsegcast.dylib | head -n 1)"
fi

rm -rf "$work/runtimes"
for pair; do
    rid=${pair%%=*} library=${pair#*=}
    [[ $pair == ?*=* && -f $library ]] || die "expected RID=LIBRARY, of a file that exists: $pair"
    mkdir -p "$work/runtimes/$rid/native"
    cp -L "$library" "$work/runtimes/$rid/native/$(library_name "$rid")"
done

mkdir -p "$feed"
quietly dotnet pack "$root/dotnet/src" --configuration Release --disable-build-servers \
    --artifacts-path "$work/artifacts" --output "$feed" -p:Runtimes="$work/runtimes"
say "The package is in $feed"
