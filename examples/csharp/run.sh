#!/usr/bin/env bash
# Builds the shared library, the binding and the example, and runs the example under Mono.
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/../../tools/lib.sh"

need_build_packages mono-mcs mono-runtime
build_preset shared segcast

out=$root/build/csharp
mkdir -p "$out"
cd "$root/examples/csharp"
compile=(mcs -unsafe -warn:4 -warnaserror)
"${compile[@]}" -target:library -out:"$out/Segcast.Binding.dll" \
    Constants.cs NativeMethods.cs Scene.cs StatusExtensions.cs Structs.cs
for program in Example.cs check/Layouts.cs; do
    "${compile[@]}" -reference:"$out/Segcast.Binding.dll" \
        -out:"$out/$(basename "$program" .cs).exe" "$program"
done
cp "$root"/build/shared/src/libsegcast.* "$out"
mono "$out/Example.exe"
