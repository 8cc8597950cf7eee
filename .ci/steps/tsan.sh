#!/usr/bin/env bash
# The tests that use threads, under ThreadSanitizer.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure tsan --preset tsan
compile tsan test_threads
run_tests tsan --label-regex threads
