#!/usr/bin/env bash
# The ES module and the playground: types, lint and tests, which compare the module's bits with the
# native library's, and install it outside the checkout. With SEGCAST_CI_ALL=1 the module is the
# optimised one, and is also tried under Vite and on every pixel of the playground.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

# As dotnet.sh builds it, so that one of them finds it in the cache.
configure web-native -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON \
    -DSEGCAST_BUILD_TESTS=OFF -DSEGCAST_BUILD_TOOLS=OFF
compile web-native segcast
native=$root/build/ci/web-native/src
export SEGCAST_LIBRARY=$native/libsegcast.so LD_LIBRARY_PATH=$native

unset CMAKE_C_COMPILER_LAUNCHER # a cache would start the slow emcc twice for each file
[ "${SEGCAST_CI_ALL:-}" = 1 ] || export SEGCAST_WEB_BUILD=Debug
cd web
quietly npm pack --dry-run # builds first
npm run lint
npm test
