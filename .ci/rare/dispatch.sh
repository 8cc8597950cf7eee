#!/usr/bin/env bash
# The demo, and then its binary on older x86 CPUs under qemu, where a missing instruction traps.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

bash tools/demo.sh
cd build/demo
segcast=$root/build/release/tools/segcast
expected=$("$segcast" cast level.csv few.csv --backend scalar)

# check_cpu CPU BACKEND: that back end is chosen, and every one on offer runs.
check_cpu() {
    say "$1 should choose $2"
    local run=(qemu-x86_64 -cpu "$1,check=off" "$segcast") offered backend
    offered=$("${run[@]}" backends)
    expect "the back end on $1" "${offered%%$'\n'*}" "$2"
    for backend in $offered; do
        "${run[@]}" cast level.csv few.csv --backend "$backend" | cmp - <(echo "$expected")
    done
    expect_failure "cannot run" "${run[@]}" cast level.csv few.csv --backend avx512
    if [ "$2" != avx2 ]; then
        expect_failure "cannot run" "${run[@]}" cast level.csv few.csv --backend avx2
        expect_failure "cannot run" env SEGCAST_BACKEND=avx2 "${run[@]}" cast level.csv few.csv
    fi
}

check_cpu qemu64,-sse3 sse2 # nothing after SSE2
check_cpu Nehalem sse2
check_cpu SandyBridge sse2    # AVX without AVX2
check_cpu Haswell,-xsave sse2 # AVX2 under an OS that does not save its registers
check_cpu Haswell,-bmi2 sse2  # which /arch:AVX2 also emits
check_cpu Haswell avx2
