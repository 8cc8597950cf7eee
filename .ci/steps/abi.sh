#!/usr/bin/env bash
# The release promise: the header and the shared library against 1.0.0's, and its programs on ours.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

release=1a17fcf
released=build/ci/released-source

need_build_packages ninja-build clang python3 abigail-tools
git cat-file -e "$release^{commit}" ||
    die "commit $release (1.0.0) is missing; in a shallow clone, run: git fetch --unshallow"
mkdir -p "$released"
git archive "$release" | tar -x -C "$released"

say "Sizes, offsets, types and constants, with 64-bit and 32-bit pointers"
python3 tests/abi/assertions.py {"$released",.}/include/segcast/segcast.h >build/ci/assertions.c
for target in x86_64-linux-gnu x86_64-windows-msvc i686-linux-gnu i686-windows-msvc \
    armv7-linux-gnueabihf wasm32; do
    clang --target=$target -ffreestanding -fsyntax-only build/ci/assertions.c ||
        die "the header breaks 1.0.0's promises on $target"
done

shared=(-DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Debug -DSEGCAST_BUILD_TESTS=OFF)
configure released -S "$released" "${shared[@]}" -DSEGCAST_STRICT=OFF
compile released
configure abi -S . "${shared[@]}"
compile abi segcast
abidiff --no-added-syms --suppressions tests/abi/structs.abignore \
    build/ci/{released,abi}/src/libsegcast.so

say "1.0.0's command and examples, on its library and on ours"
make_outside_folder
old=$root/build/ci/released/src new=$root/build/ci/abi/src
segcast=$root/build/ci/released/tools/segcast
for example in bullets crowd; do
    gcc -I"$released/include" "$released/examples/$example.c" -L"$old" -lsegcast -lm \
        -o "$outside/$example"
done
cd "$outside"
[[ $(LD_LIBRARY_PATH=$new ldd "$segcast") == *"$new/libsegcast.so.1"* ]] ||
    die "1.0.0's command does not load the new library"

same_output() {
    LD_LIBRARY_PATH=$old "$@" >before
    LD_LIBRARY_PATH=$new "$@" >after
    [ -s after ] || die "no output from: $*"
    diff before after || die "another result from: $*"
}

"$segcast" generate dungeon --count 400 --output level.csv
for kind in rays bullets agents; do
    "$segcast" generate $kind level.csv --count 200 --output $kind.csv
done
for mode in closest any all; do
    same_output "$segcast" cast level.csv rays.csv --mode $mode
done
same_output "$segcast" cast level.csv rays.csv --flat --threads 2
same_output "$segcast" sight level.csv agents.csv
same_output ./crowd
# Wrong ricochets have been corrected since, so these need only succeed.
LD_LIBRARY_PATH=$new quietly "$segcast" fly level.csv bullets.csv --frames 10
LD_LIBRARY_PATH=$new quietly ./bullets
