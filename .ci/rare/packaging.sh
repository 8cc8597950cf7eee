#!/usr/bin/env bash
# Static and shared archives from CPack, unpacked elsewhere and used through CMake and pkg-config.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

# check_archive NAME SHARED
check_archive() {
    local prefix=$outside/$1-prefix flags
    configure "$1" --preset release -DBUILD_SHARED_LIBS="$2" -DCMAKE_BUILD_TYPE=Debug
    compile "$1" package
    mkdir "$prefix"
    tar -xf "build/ci/$1"/segcast-*.tar.gz -C "$prefix" --strip-components 1

    "$prefix/bin/segcast" backends
    run_consumers "$1" -DCMAKE_PREFIX_PATH="$prefix"
    read -ra flags < <(PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig pkg-config --cflags --libs segcast)
    gcc "$outside/$1/consumer.c" "${flags[@]}" -o "$outside/$1/by-pkg-config"
    LD_LIBRARY_PATH=$prefix/lib "$outside/$1/by-pkg-config"
}

defined_symbols() {
    nm --extern-only --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort
}

make_outside_folder
check_archive static OFF
check_archive shared ON

archive=$outside/static-prefix/lib/libsegcast.a
expect "symbols without our prefix" "$(unprefixed_symbols "$archive")" ""
link_readme_program "$archive" "$outside/static-prefix/include"

library=$outside/shared-prefix/lib/libsegcast.so
declared=$(sed -n 's/^SEGCAST_API .*\(segcast_[a-z_]*\)(.*/\1/p' include/segcast/segcast.h | sort)
defined_symbols --dynamic "$library" | diff - <(echo "$declared")
expect soname "$(objdump -p "$library" | awk '/SONAME/ { print $2 }')" libsegcast.so.2.0

compile static package_source
expect "the two files in the source archive" \
    "$(tar -tf build/ci/static/segcast-*-Source.tar.gz | grep -c '/amalgamation/segcast[.][ch]$')" 2
