#!/usr/bin/env bash
# Everything under Clang at -O3, with strict warnings: the tests, and each benchmark workload once.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure clang --preset test -DSEGCAST_BUILD_BENCH=ON \
    -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
compile clang
SEGCAST_TEST_SEED=2 run_tests clang
bash bench/smoke.sh build/ci/clang/bench/segcast_bench
