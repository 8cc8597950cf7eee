#!/usr/bin/env bash
# The tests that use threads, under ThreadSanitizer.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure tsan --preset tsan -DCMAKE_C_FLAGS_DEBUG=-gline-tables-only
mapfile -t programs < <(basename -s .c tests/library/threads*.c)
compile tsan "${programs[@]/#/test_}"
run_tests tsan --label-regex threads
