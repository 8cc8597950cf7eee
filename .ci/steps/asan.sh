#!/usr/bin/env bash
# The tests under AddressSanitizer and UBSan.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure asan --preset asan
compile asan
SEGCAST_TEST_SCALE=0.2 run_tests asan
