# shellcheck shell=bash
# What the CI scripts share. They run from the top of the checkout, with warnings as errors.

# shellcheck source=tools/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/lib.sh"
cd "$root" || exit

export SEGCAST_STRICT=ON CMAKE_GENERATOR=Ninja

# Several steps compile the same files with the same flags, each in a folder of its own.
if command -v ccache >/dev/null; then
    export CMAKE_C_COMPILER_LAUNCHER=ccache CCACHE_DIR=$root/build/ci/ccache CCACHE_NOHASHDIR=1
fi

# need_conda_packages NAME PACKAGE...: installs from conda-forge into build/ci/conda/NAME, unless
# just those are there, and sets $conda_prefix to that. Steps may call it at the same time: they
# share micromamba's cache, so they take turns.
need_conda_packages() {
    conda_prefix=$root/build/ci/conda/$1
    mkdir -p "$root/build/ci/conda"
    (
        flock 9
        [ "$(cat "$conda_prefix/.packages" 2>/dev/null)" != "${*:2}" ] || exit 0
        command -v micromamba >/dev/null || die "install micromamba, which fetches: ${*:2}"
        say "Installing from conda-forge into $conda_prefix: ${*:2}"
        rm -rf "$conda_prefix"
        quietly micromamba create --yes --prefix "$conda_prefix" --override-channels \
            --channel conda-forge "${@:2}" || die "could not install: ${*:2}"
        echo "${*:2}" >"$conda_prefix/.packages"
    ) 9>"$root/build/ci/conda/lock"
}

# configure NAME CMAKE_ARGUMENT...: the build goes in build/ci/NAME.
configure() {
    say "Building $1"
    quietly cmake -B "build/ci/$1" -DSEGCAST_STRICT=ON "${@:2}"
}

# compile NAME [TARGET...]
compile() {
    quietly cmake --build "build/ci/$1" --parallel "$(job_count)" ${2:+--target "${@:2}"}
}

# run_tests NAME [CTEST_ARGUMENT...]
run_tests() {
    ctest --test-dir "build/ci/$1" --output-on-failure --no-tests=error --timeout 600 \
        --parallel "$(job_count)" "${@:2}"
}

# same_bits NAME BACKENDS CMAKE_ARGUMENT...: builds tests/bits as the parent of the library, and
# requires the pinned hash from every back end that runs, which must include BACKENDS.
same_bits() {
    configure "$1" -S tests/bits -DCMAKE_BUILD_TYPE=Release -DSEGCAST_BITS_REQUIRE="$2" "${@:3}"
    compile "$1"
    run_tests "$1" --verbose
}

# expect WHAT ACTUAL EXPECTED
expect() {
    [ "$2" = "$3" ] || die "$1: expected '$3', but got '$2'"
}

# expect_failure MESSAGE COMMAND...: the command must fail, and print MESSAGE.
expect_failure() {
    local output
    if output=$("${@:2}" 2>&1); then
        die "this should have failed: ${*:2}"
    fi
    [[ $output == *"$1"* ]] || die "expected '$1' from ${*:2}, but got: $output"
}

# Sets $outside to a temporary folder that is not in the checkout.
make_outside_folder() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
}

# run_consumers NAME CMAKE_ARGUMENT...: builds and runs a copy of tests/consumers in $outside/NAME.
run_consumers() {
    local project=$outside/$1
    cp -r tests/consumers "$project"
    quietly cmake -S "$project" -B "$project/build" "${@:2}"
    quietly cmake --build "$project/build" --parallel "$(job_count)"
    ctest --test-dir "$project/build" --output-on-failure --no-tests=error
}

# The files that git tracks, or would if they were added.
source_files() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# link_readme_program LIBRARY INCLUDE_FOLDER: into $outside/ray, with only what it calls; and runs it.
link_readme_program() {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -n '/^```c$/,/^```$/{/^```$/q;/^```/!p}' README.md >"$outside/ray.c"
    gcc -O2 -I"$2" "$outside/ray.c" "$1" -lm -Wl,--gc-sections -o "$outside/ray"
    expect "the README's program" "$("$outside/ray" | head -n 1)" "ray 0 hits at t = 0.5"
    expect "other queries' kernels in the README's program" \
        "$(nm "$outside/ray" | grep -E '_(SIGHT|WEDGE|POLYGON|SCAN|FOG|NEAR|PREDICATE)$')" ""
}

# Writes the two files to $outside/segcast, so that <segcast/segcast.h> is found from $outside.
amalgamate() {
    tools/amalgamate.sh "$outside/segcast"
}

# same_bits_from_two_files BACKEND COMPILER FLAG...: compiles them to $outside/segcast.o with just
# those flags, and requires the pinned hash. $RUN_WITH may name an emulator.
same_bits_from_two_files() {
    say "The two files under ${*:2}"
    "${@:2}" -c "$outside/segcast/segcast.c" -o "$outside/segcast.o"
    "${@:2}" -O1 -ffp-contract=off -I"$outside" tests/bits/*.c "$outside/segcast.o" -lm \
        -o "$outside/bits"
    ${RUN_WITH:-} "$outside/bits" "$1"
}

# The global symbols of an object or archive that could clash with a program's own.
unprefixed_symbols() {
    nm --extern-only --defined-only "$1" | awk 'NF == 3 && $3 !~ /^segcast_/ { print $3 }'
}
