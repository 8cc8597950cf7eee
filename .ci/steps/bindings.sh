#!/usr/bin/env bash
# The raw layers of the bindings are what the header gives, and a new column would make them stale.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

export PYTHONDONTWRITEBYTECODE=1
tools/bindings/generate.py --check

make_outside_folder
source_files include tools/bindings dotnet/src web/src web/exports.json python/{native,segcast} |
    xargs cp --parents --target-directory "$outside"
sed -i 's/\bpierces_left\b/pierces_to_go/g' "$outside/include/segcast/segcast.h"
expect_failure "stale: dotnet/src/Raw/Structs.cs, python/native/members.h, web/src/raw.ts." \
    "$outside/tools/bindings/generate.py" --check
