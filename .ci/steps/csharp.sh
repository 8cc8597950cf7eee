#!/usr/bin/env bash
# The C# example under Mono, its layouts against the header, and Gendarme.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

check=examples/csharp/check
bash examples/csharp/run.sh | diff "$check/expected.txt" -

mono build/csharp/Layouts.exe >build/csharp/layouts.c
gcc -std=c11 -fsyntax-only -Iinclude build/csharp/layouts.c
say "$(grep -c _Static_assert build/csharp/layouts.c) sizes, offsets and constants agree"

gendarme --quiet --config "$check/gendarme.xml" --severity all --confidence all \
    build/csharp/*.dll build/csharp/*.exe
