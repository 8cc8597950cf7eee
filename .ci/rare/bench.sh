#!/usr/bin/env bash
# The benchmark with strict warnings, built without the command or the tests; each workload once.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure bench --preset bench -DSEGCAST_BUILD_TOOLS=OFF
compile bench
bash bench/smoke.sh build/ci/bench/bench/segcast_bench
