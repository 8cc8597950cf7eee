#!/usr/bin/env bash
# The pinned hash from WebAssembly SIMD, under Node.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

need_web_packages
unset CMAKE_C_COMPILER_LAUNCHER # a cache would start the slow emcc twice for each file
same_bits wasm wasm --toolchain "$root/cmake/toolchains/wasm.cmake"
