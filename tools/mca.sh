#!/usr/bin/env bash
# Lists the inner loops of the cast's kernels, with llvm-mca's estimate of each. These are static
# estimates: every load hits the cache and every branch is predicted.
#
# Usage: tools/mca.sh avx2|neon [CPU]
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/lib.sh"
cd "$root"

case "${1:-}" in
avx2)
    compile=(gcc -mavx2 -mfma -mbmi -mpopcnt src/sse/avx2.c)
    model=(-mtriple=x86_64 -mcpu="${2:-znver3}")
    need_packages gcc libsimde-dev llvm-19
    ;;
neon)
    compile=(aarch64-linux-gnu-gcc src/neon/neon.c)
    model=(-mtriple=aarch64 -mcpu="${2:-neoverse-n1}")
    need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross llvm-19
    ;;
*)
    echo "usage: tools/mca.sh avx2|neon [CPU]" >&2
    exit 2
    ;;
esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Steps stay functions of their own, so that their loops can be told apart.
"${compile[@]}" -std=c11 -O3 -ffp-contract=off -fno-math-errno -Iinclude -Isrc -S -o "$work/all.s" \
    -fno-inline-functions -fno-inline-functions-called-once -fno-inline-small-functions

# A loop runs from a label to the first jump back to it, with no call or other loop inside.
awk -v work="$work" '
    /^[a-z_][a-z_0-9.]*:/ { name = $1; sub(/[.:].*/, "", name); count = floor = 0; delete label; next }
    /^\.L[0-9]+:/ { label[substr($1, 1, length($1) - 1)] = count; next }
    /^\t[a-z]/ {
        line[count++] = $0
        if ($1 ~ /^(call|bl|ret)$/) floor = count
        if (!($NF in label)) next
        if (label[$NF] >= floor && count - label[$NF] > 6) {
            file = sprintf("%s/%s.%d.loop", work, name, ++loops[name])
            for (i = label[$NF]; i < count; i++) print line[i] > file
            close(file)
        }
        floor = count
    }' "$work/all.s"

printf '%-24s %12s %14s %16s\n' loop instructions "vector spills" "cycles, estimate"
steps=(look_up advance_thin filter_own_thin list_passes narrow_thin record_lowest block_in_float
    compact)
for step in "${steps[@]}"; do
    [ -e "$work/$step.1.loop" ] || die "no loop was found in $step; has it been renamed?"
    for loop in "$work/$step".*.loop; do
        spills=$(grep -cE 'ymm[0-9]+, -?[0-9]*\(%r[sb]p\)|st[rp]\sq.*\[sp' "$loop" || true)
        cycles=$(llvm-mca-19 "${model[@]}" -iterations=200 "$loop" | awk '/^Total Cycles/ { print $3 / 200 }')
        printf '%-24s %12d %14d %16.1f\n' "$(basename "$loop" .loop)" "$(wc -l <"$loop")" "$spills" "$cycles"
    done
done
