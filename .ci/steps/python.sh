#!/usr/bin/env bash
# The Python package: lint, types, an install in each of three ways outside the checkout, and tests.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

need_conda_packages python python=3.13 pip numpy nanobind scikit-build-core pytest ruff mypy \
    shapely pillow pyyaml matplotlib-base pymunk
python=$conda_prefix/bin/python
export PYTHONDONTWRITEBYTECODE=1

"$conda_prefix/bin/ruff" format --no-cache --check python
"$conda_prefix/bin/ruff" check --no-cache python
"$python" -m mypy --strict --cache-dir build/ci/mypy python/{segcast,examples,bench}

build_preset test segcast_cli # The tests compare with it, and with its library.

# Every build is in $outside and has the same relative paths, so only the first one compiles.
make_outside_folder
mkdir "$outside"/{repository,tmp}
source_files . | tar --create --ignore-failed-read --files-from - |
    tar --extract --directory "$outside/repository"
export TMPDIR=$outside/tmp SKBUILD_BUILD_DIR=build/wheel CCACHE_BASEDIR=$outside
export SKBUILD_CMAKE_DEFINE=SEGCAST_STRICT=ON CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER:-}

pip() {
    quietly "$python" -m pip "$1" --no-index --no-deps --no-build-isolation --no-cache-dir "${@:2}"
}

# install NAME REQUIREMENT: into $outside/NAME, where it must answer a query.
install() {
    say "Installing from $2"
    pip install --target "$outside/$1" "$2"
    expect "$1" "$(PYTHONPATH=$outside/$1 "$python" -c 'import segcast
print(segcast.Scene([[5, -1, 5, 1]]).blocked((0, 0), [(9, 0), (0, 9)]).tolist())')" "[True, False]"
}

cd "$outside/repository"
git init --quiet
git add .
git -c user.name=ci -c user.email=ci@example.invalid commit --quiet --message "The checkout"
quietly "$python" -c 'from scikit_build_core.build import build_sdist; build_sdist("..")'
pip wheel --wheel-dir "$outside" --config-settings cmake.define.CMAKE_EXPORT_COMPILE_COMMANDS=ON .

# One unit, so that nanobind is parsed once. This name makes the analyzer follow what it includes.
printf '#include "../%s" // NOLINT(bugprone-suspicious-include)\n' python/native/*.cpp \
    >build/UnifiedSource.cpp
quietly clang-tidy --quiet -p build/wheel --header-filter python/native build/UnifiedSource.cpp \
    --extra-arg={-Xclang,-analyzer-config,-Xclang,mode=shallow}
quietly clang-tidy --quiet python/*/*.c -- -Iinclude

cd "$outside"
install from_wheel ./segcast-*.whl
install from_archive ./segcast-*.tar.gz
install from_git "git+file://$outside/repository"

export PYTHONPATH=$outside/from_archive
"$python" -m pytest --quiet -p no:cacheprovider "$root/python/tests"
"$root/build/test/tools/segcast" generate dungeon --count 200 --output level.csv
quietly "$python" "$root/python/bench/compare.py" level.csv --rays 500 --rounds 1
