#!/usr/bin/env bash
# clang-tidy on every C and C++ file, with the flags of a build that compiles it.
# python.sh has the Python package's. What takes many minutes waits for SEGCAST_CI_ALL=1: the
# analyzer's deep mode, and CGAL's adapter.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

# The files of build NAME, relative to the checkout.
compiled_in() {
    jq -r '.[].file' "build/ci/$1/compile_commands.json" | sed "s|^$root/||" | sort -u
}

left_out=(':!src/neon' ':!python') mode=deep
if [ -z "${SEGCAST_CI_ALL:-}" ]; then
    left_out+=(':!bench/peers/cgal') mode=shallow
fi

tidy_each() {
    xargs -r -P "$(job_count)" -I FILE clang-tidy --quiet FILE \
        --extra-arg={-Xclang,-analyzer-config,-Xclang,mode=$mode} "$@" 2>&1 |
        sed '/warnings\? generated/d'
}

configure tidy --preset fuzz -DSEGCAST_BUILD_BENCH=ON -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
configure tidy-neon --preset aarch64 -DSEGCAST_BUILD_TOOLS=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

status=0
on_x86=$(source_files '*.c' '*.cpp' "${left_out[@]}" | sort)
source_files 'src/neon/*.c' | # These are GCC's flags, and Clang ignores some.
    tidy_each -p build/ci/tidy-neon --extra-arg=-Wno-unused-command-line-argument || status=1
comm -12 - <(compiled_in tidy) <<<"$on_x86" | tidy_each -p build/ci/tidy || status=1
comm -23 - <(compiled_in tidy) <<<"$on_x86" | tidy_each -- -Iinclude -Isrc || status=1
exit "$status"
