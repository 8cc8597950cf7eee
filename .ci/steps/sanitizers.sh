#!/usr/bin/env bash
# The tests under AddressSanitizer and UBSan, and from the same build a seeded run of each fuzzer.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure sanitizers --preset fuzz -DCMAKE_C_FLAGS_DEBUG=-gline-tables-only
compile sanitizers
SEGCAST_TEST_SCALE=0.1 run_tests sanitizers
