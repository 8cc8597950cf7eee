#!/usr/bin/env bash
# Installs the peers, builds the benchmark and runs it. Arguments go to segcast_bench: try --help.
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/lib.sh"

need_build_packages g++ libbenchmark-dev libembree-dev libbox2d-dev libchipmunk-dev libcgal-dev \
    freedoom
build_preset bench segcast_bench
exec "$root/build/bench/bench/segcast_bench" "$@"
