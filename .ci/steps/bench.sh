#!/usr/bin/env bash
# The benchmark under GCC with strict warnings, built without the command or the tests.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

configure bench --preset bench -DSEGCAST_BUILD_TOOLS=OFF -DCMAKE_BUILD_TYPE=Debug
compile bench
