#!/usr/bin/env bash
# The pinned hash from a DLL, and the command, built with MinGW and run under Wine.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

make_outside_folder
export WINEPREFIX=$outside/wine WINEDEBUG=-all

same_bits mingw 'scalar;portable;sse2' -DBUILD_SHARED_LIBS=ON -DSEGCAST_BUILD_TOOLS=ON \
    --toolchain "$root/cmake/toolchains/mingw.cmake"
cd build/ci/mingw
wine segcast.exe generate dungeon --output level.csv
wine segcast.exe check level.csv
wineserver --wait
