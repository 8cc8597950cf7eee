#!/usr/bin/env bash
# The pinned hash from big-endian s390x, under qemu.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

same_bits s390x 'scalar;portable' --toolchain "$root/cmake/toolchains/s390x.cmake" \
    -DCMAKE_C_FLAGS_RELEASE=-O1
