#!/usr/bin/env bash
# Formatting of all C and C++; the shell scripts, the Python and the GitHub workflow.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

source_files '*.c' '*.h' '*.cpp' | xargs clang-format --dry-run --Werror
source_files '*.sh' .ci/run | xargs shellcheck --external-sources
source_files '*.py' | xargs flake8 --max-line-length 100
source_files '*.py' | xargs mypy --strict --cache-dir /dev/null
actionlint
