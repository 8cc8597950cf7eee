#!/usr/bin/env bash
# No folder of src includes one from a later layer, and no folders or files depend on each other in a
# circle.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

layer_of() {
    case $1 in
    base) echo 1 ;;
    exact) echo 2 ;;
    index) echo 3 ;;
    engine) echo 4 ;;
    kernel) echo 5 ;;
    scalar | sse | neon | wasm | portable) echo 6 ;;
    scene) echo 7 ;;
    *) echo 8 ;;
    esac
}

# Prints "FILE:LINE PATH" for each include of a path with a folder in it.
includes() {
    grep -rnE --include='*.[ch]' '^\s*#\s*include\s*["<][^">]*/' src |
        sed -E 's/^([^:]*:[0-9]+):[^"<]*["<]([^">]*).*/\1 \2/'
}

status=0
edges=
while read -r place path; do
    from=${place#src/} to=${path%%/*}
    from=${from%%/*}
    if [[ $path == *..* || $path == ./* ]]; then
        say "$place: name $path from src, so that its layer shows"
        status=1
    elif [ -d "src/$to" ] && [ "$to" != "$from" ]; then
        edges+="$from $to"$'\n'
        if [ "$(layer_of "$to")" -gt "$(layer_of "$from")" ]; then
            say "$place: $from may not include $path, which is in a later layer"
            status=1
        fi
    fi
done < <(includes)

[ -n "$edges" ] || die "no includes were found"
tsort <<<"$edges" >/dev/null || die "the folders above include each other in a circle"

# The table of back ends names the kernels, which call the engine that looks them up.
configure layers --preset library -DCMAKE_C_FLAGS_RELEASE=-O0
compile layers
expect "symbols without our prefix" "$(unprefixed_symbols build/ci/layers/src/libsegcast.a)" ""
symbols() {
    (cd build/ci/layers/src/CMakeFiles/segcast.dir &&
        find . -name '*.o' -not -name backend.c.o -exec nm --print-file-name --portability "$@" {} +) |
        awk '{ print $2, $1 }' | sort
}
calls=$(join <(symbols --undefined-only) <(symbols --extern-only --defined-only) | cut -d ' ' -f 2-)
[ -n "$calls" ] || die "no calls were found"
tsort <<<"$calls" >/dev/null || die "the files above call each other in a circle"
exit "$status"
