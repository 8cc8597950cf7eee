#!/usr/bin/env bash
# Builds the WebAssembly modules, the ES module and the playground into web/dist.
# SEGCAST_WEB_BUILD=Debug makes a slower module sooner.
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/../tools/lib.sh"

need_build_packages
need_web_packages
cd "$root/web"

type=${SEGCAST_WEB_BUILD:-Release}
work=$root/build/web/$type

say "Building segcast.wasm and rays.wasm"
quietly cmake -S . -B "$work" -DCMAKE_BUILD_TYPE="$type" \
    -DCMAKE_TOOLCHAIN_FILE="$root/cmake/toolchains/wasm.cmake" -DSEGCAST_STRICT="${SEGCAST_STRICT:-}"
quietly cmake --build "$work" --parallel "$(job_count)"

say "Compiling the ES module and the playground"
# Under "npm pack" npm's settings are inherited, and --dry-run would install nothing.
[ node_modules/.package-lock.json -nt package-lock.json ] || quietly npm ci --no-dry-run
rm -rf dist
npx tsc
for module in segcast rays; do
    cp "$work/$module.wasm" dist/src/
    printf "export const BASE64 = '%s';\n" "$(base64 <"$work/$module.wasm" | tr -d '\n')" \
        >"dist/src/$module-base64.js"
done
cp playground/*.{html,css} dist/playground/
cp ../LICENSE .
