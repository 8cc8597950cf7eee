#!/usr/bin/env bash
# The library as two files, compiled as a game would: the pinned hash, and the README's program.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

most_bytes=720000

make_outside_folder
amalgamate
same_bits_from_two_files sse2 gcc -O2 -Wall -Wextra -Werror -ffunction-sections -fdata-sections
expect "symbols without our prefix" "$(unprefixed_symbols "$outside/segcast.o")" ""

link_readme_program "$outside/segcast.o" "$outside"
strip "$outside/ray"
size=$(stat --format %s "$outside/ray")
say "The README's program takes $size bytes"
[ "$size" -le "$most_bytes" ] || die "that is more than $most_bytes: link with -Wl,-Map to see why"
