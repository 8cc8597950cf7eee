#!/usr/bin/env bash
# Runs a row of every kind of workload once, on generated levels, and then the report tool. It fails
# if a case cannot run or a peer's adapter gives wrong answers. The times mean nothing.
# Usage: bench/smoke.sh PATH/TO/segcast_bench
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/../tools/lib.sh"

[ $# -eq 1 ] || die "usage: bench/smoke.sh PATH/TO/segcast_bench"
bench=$1
results=$(mktemp)
trap 'rm -f "$results"' EXIT

run() {
    say "segcast_bench $*"
    quietly "$bench" --generated --quick --rounds 1 --json "$results" "$@"
    "$root/bench/report.py" check "$results"
    "$root/bench/report.py" tables "$results" >/dev/null
}

"$root/bench/report.py" tables "$root/bench/stored/format-1.json" | grep '^| soup-16 | long | [0-9]'

run standard small options threads workspace masked crowd-range teams sight-small sight-threads \
    polygons scans-64 build memory --scene dungeon-1100 --load long,sight,16,range,view,scan,build
"$root/bench/report.py" chart "$results" >/dev/null
"$root/bench/report.py" median "$results" "$results" >/dev/null
run moved frame swarm hard --scene dungeon-2000,dungeon-4800,circles,city --load step,corners
run flat scale --scene soup-256,soup-10000
run tiles scans-64 fog proximity chunks game --scene town \
    --load step,scan,125,nearest,within-2,replace,crowd-range,frame
run cliffs sight-soups --scene soup-10000,bodies,tiles,town \
    --load endless,all-overlaps,dug-out,update-one,sight-any,range-40
run worlds --load 32-beams
run agents leaks --load sight,segcast,embree-quads
run heights-rays cover-absorption solids squads --scene dungeon-1100,town \
    --load sight,smoke,inside,free-clear,30
