#!/usr/bin/env bash
# Each fuzz target for SEGCAST_FUZZ_SECONDS (default 20), on inputs that the seeded runs do not try.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

mapfile -t targets < <(basename -s .c tests/fuzz/fuzz_*.c)
configure fuzz --preset fuzz -DCMAKE_C_FLAGS_DEBUG=-gline-tables-only
compile fuzz "${targets[@]}"
cd build/ci/fuzz/tests/fuzz
for target in "${targets[@]}"; do
    say "$target"
    quietly "./$target" -seed=2 -max_total_time="${SEGCAST_FUZZ_SECONDS:-20}" -max_len=1024 \
        -len_control=0 -verbosity=0
done
