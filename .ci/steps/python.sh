#!/usr/bin/env bash
# The Python package: lint, types, an install outside the checkout, and tests. With SEGCAST_CI_ALL=1
# also the other ways of installing, and a free-threaded Python.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

needed=(pip numpy nanobind scikit-build-core pytest)
need_conda_packages python python=3.13 "${needed[@]}" ruff mypy shapely pyproj geopandas-base \
    pyogrio scipy distributed pillow pyyaml zstandard matplotlib-base pymunk numba
python=$conda_prefix/bin/python
export PYTHONDONTWRITEBYTECODE=1 PROJ_DATA=$conda_prefix/share/proj GDAL_DATA=$conda_prefix/share/gdal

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
export SKBUILD_CMAKE_BUILD_TYPE=None CFLAGS=-Og CXXFLAGS=-O0
export SKBUILD_CMAKE_DEFINE=SEGCAST_STRICT=ON CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER:-}

pip() {
    quietly "$python" -m pip "$1" --no-index --no-deps --no-build-isolation --no-cache-dir "${@:2}"
}

# install NAME REQUIREMENT: into $outside/NAME, where it must answer a query.
install() {
    say "Installing from $2"
    pip install --target "$outside/$1" "$2"
    expect "$1" "$(PYTHONPATH=$outside/$1 "$python" -W error -c 'import segcast
print(segcast.Scene([[5, -1, 5, 1]]).blocked((0, 0), [(9, 0), (0, 9)]).tolist())')" "[True, False]"
}

cd "$outside/repository"
pip wheel --wheel-dir "$outside" --config-settings cmake.define.CMAKE_EXPORT_COMPILE_COMMANDS=ON .

# One unit, so that nanobind is parsed once. This name makes the analyzer follow what it includes.
printf '#include "../%s" // NOLINT(bugprone-suspicious-include)\n' python/native/*.cpp \
    >build/UnifiedSource.cpp
quietly clang-tidy --quiet -p build/wheel --header-filter python/native build/UnifiedSource.cpp \
    --extra-arg={-Xclang,-analyzer-config,-Xclang,mode=shallow}
quietly clang-tidy --quiet python/bench/*.c -- -Iinclude

cd "$outside"
install from_wheel ./segcast-*-cp312-abi3-*.whl
export PYTHONPATH=$outside/from_wheel
"$python" -m pytest --quiet -p no:cacheprovider "$root/python/tests"
"$root/build/test/tools/segcast" generate dungeon --count 200 --output level.csv
quietly "$python" "$root/python/bench/compare.py" level.csv --rays 500 --rounds 1
quietly "$python" "$root/python/bench/solids.py" level.csv --points 100 --rounds 1

[ "${SEGCAST_CI_ALL:-0}" = 1 ] || exit 0

quietly "$python" "$root/python/bench/small.py" --worlds 8 --rounds 1
cd repository
git init --quiet
git add .
git -c user.name=ci -c user.email=ci@example.invalid commit --quiet --message "The checkout"
quietly "$python" -c 'from scikit_build_core.build import build_sdist; build_sdist("..")'
cd "$outside"
install from_archive ./segcast-*.tar.gz
install from_git "git+file://$outside/repository"

# An import that turned the GIL on would warn, which `install` takes as an error.
need_conda_packages python-free python-freethreading=3.14 "${needed[@]}" scipy
python=$conda_prefix/bin/python
install free_threaded ./segcast-*.tar.gz
PYTHONPATH=$outside/free_threaded "$python" -m pytest --quiet -p no:cacheprovider \
    "$root"/python/tests/test_{bits,scenes,worlds}.py
