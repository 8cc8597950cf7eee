#!/usr/bin/env bash
# Every query on every back end under GCC's UBSan, which sees faults that Clang's does not.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

same_bits ubsan 'scalar;portable;sse2' -DCMAKE_C_COMPILER=gcc \
    -DCMAKE_C_FLAGS_RELEASE='-Og -DSC_SANITIZED -fsanitize=undefined -fno-sanitize-recover=all'
