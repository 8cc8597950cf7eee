#!/usr/bin/env bash
# Writes the whole library as two files, segcast.c and segcast.h. Usage: tools/amalgamate.sh DIR
set -euo pipefail
# shellcheck source=tools/lib.sh
source "$(dirname "$0")/lib.sh"

[ $# -eq 1 ] || die "usage: tools/amalgamate.sh DIR"
command -v python3 >/dev/null || need_packages python3
exec python3 "$root/tools/amalgamate.py" "$1"
