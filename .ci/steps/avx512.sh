#!/usr/bin/env bash
# The avx512 back end's logic, through SIMDe. The ordinary tests run its real instructions, on a CPU
# that has them.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure avx512 --preset test
output=$(SEGCAST_TEST_SCALE=0.3 cmake --build build/ci/avx512 --parallel "$(job_count)" \
    --target check_emulated_avx512 2>&1) || die "$output"
expect "back ends covered" "$(grep -ao 'covered: [a-z0-9]*' <<<"$output" | sort -u)" "covered: avx512"
