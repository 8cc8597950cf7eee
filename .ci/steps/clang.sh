#!/usr/bin/env bash
# The tests under Clang, optimised and with strict warnings, on other random inputs.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure clang --preset test -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS_RELEASE=-O2
compile clang
SEGCAST_TEST_SEED=2 SEGCAST_TEST_SCALE=0.5 run_tests clang
