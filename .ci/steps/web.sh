#!/usr/bin/env bash
# The ES module and the playground: types, lint and tests. The tests install the packed module
# outside the checkout, and compare its bits with the native library's.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure web-native --preset library
compile web-native segcast
export SEGCAST_LIBRARY=$root/build/ci/web-native/src/libsegcast.a

unset CMAKE_C_COMPILER_LAUNCHER # a cache would start the slow emcc twice for each file
cd web
quietly npm pack --dry-run # builds first
npm run lint
npm test
