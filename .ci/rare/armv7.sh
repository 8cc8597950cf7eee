#!/usr/bin/env bash
# The pinned hash from 32-bit Arm, under qemu, with Clang and a parent that turns NEON on.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

same_bits armv7 'scalar;portable' --toolchain "$root/cmake/toolchains/armv7.cmake" \
    -DCMAKE_C_FLAGS=-mfpu=neon -DCMAKE_C_FLAGS_RELEASE=-O1
