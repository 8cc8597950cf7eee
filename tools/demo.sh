#!/usr/bin/env bash
# Installs what is missing, builds, casts a million rays on a generated level and draws some.
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/lib.sh"

segcast() {
    say "segcast $*"
    "$root/build/release/tools/segcast" "$@"
}

need_build_packages
build_preset release
mkdir -p "$root/build/demo"
cd "$root/build/demo"

segcast generate dungeon --output level.csv
segcast generate rays level.csv --count 1000000 --output rays.csv
segcast cast level.csv rays.csv --stats --output hits.csv
segcast generate rays level.csv --count 300 --output few.csv
segcast draw level.csv --rays few.csv --output level.svg
say "The picture is build/demo/level.svg, and the command is build/release/tools/segcast."
