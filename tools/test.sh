#!/usr/bin/env bash
# Installs what is missing, builds the tests and runs them. Arguments go to ctest: try -R same_bits.
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/lib.sh"

need_build_packages libcmocka-dev libgmp-dev
build_preset test
cd "$root"
exec ctest --preset test --parallel "$(job_count)" "$@"
