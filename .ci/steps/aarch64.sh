#!/usr/bin/env bash
# The tests on NEON, under qemu. This is also the build with tests but without the command.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

cmocka=$root/build/ci/cmocka-arm64

# Unpacked privately, because a multiarch install may upgrade the host's C library.
fetch_cmocka() {
    local apt=(apt-get -o Dir::State::Lists="$cmocka/lists" -o Dir::Cache="$cmocka/cache"
        -o APT::Architecture=arm64 -o APT::Architectures=arm64)
    mkdir -p "$cmocka/lists/partial" "$cmocka/cache"
    cd "$cmocka"
    quietly "${apt[@]}" update || say "apt-get update failed; using the lists that it got"
    quietly "${apt[@]}" download libcmocka-dev:arm64 libcmocka0:arm64
    for package in ./*.deb; do
        dpkg --extract "$package" .
    done
}

[ -d "$cmocka/usr" ] || (fetch_cmocka)
configure aarch64 --preset aarch64 -DSEGCAST_BUILD_TESTS=ON -DSEGCAST_BUILD_TOOLS=OFF \
    -DCMAKE_FIND_ROOT_PATH="$cmocka" -DSEGCAST_BITS_REQUIRE=neon
compile aarch64
# Emulation is slow. tsan.sh has the threads, and these test no kernel or are large by design.
large='^library[.](allocation|batches|bvh|chunks|index|mesh|piercing|pool|shapes|sight'
large+='|sight_wedges|polygon_worlds|proximity_index|workspace)$'
SEGCAST_TEST_SCALE=0.1 run_tests aarch64 --label-exclude threads --exclude-regex "$large"
