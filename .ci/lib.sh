# shellcheck shell=bash
# What the CI scripts share. They run from the top of the checkout, with warnings as errors.

# shellcheck source=tools/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools/lib.sh"
cd "$root" || exit

tool_prefix=$root/build/ci/tools
export SEGCAST_STRICT=ON CMAKE_GENERATOR=Ninja PATH=$PATH:$tool_prefix/bin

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
