#!/usr/bin/env bash
# Formatting of all C and C++; the shell scripts, the Python and the GitHub workflow.
# python.sh lints and type-checks python/.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

source_files '*.c' '*.h' '*.cpp' | xargs clang-format --dry-run --Werror
source_files '*.sh' .ci/run | xargs shellcheck --external-sources
source_files '*.py' ':!python' | xargs flake8 --max-line-length 100
source_files '*.py' ':!python' | xargs mypy --strict --cache-dir /dev/null
if ! command -v actionlint >/dev/null; then
    need_conda_packages actionlint actionlint
    PATH=$PATH:$conda_prefix/bin
fi
actionlint
