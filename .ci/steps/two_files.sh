#!/usr/bin/env bash
# The library as two files, compiled as a game would: the pinned hash, and the README's program.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

make_outside_folder
amalgamate
same_bits_from_two_files sse2 gcc -O2 -Wall -Wextra -Werror -ffunction-sections -fdata-sections
expect "symbols without our prefix" "$(unprefixed_symbols "$outside/segcast.o")" ""

# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```c$/,/^```$/{/^```$/q;/^```/!p}' README.md >"$outside/ray.c"
gcc -O2 -I"$outside" "$outside"/{ray.c,segcast.o} -lm -s -Wl,--gc-sections -o "$outside/ray"
expect "the README's program" "$("$outside/ray" | head -n 1)" "ray 0 hits at t = 0.5"
say "The README's program takes $(stat --format %s "$outside/ray") bytes"
