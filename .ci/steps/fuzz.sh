#!/usr/bin/env bash
# A short, seeded run of each fuzzer.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure fuzz --preset fuzz
compile fuzz tests/fuzz/all
run_tests fuzz --label-regex fuzz
