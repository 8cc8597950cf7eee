#!/usr/bin/env bash
# The library as two files under other compilers, targets and flags; and the tests on it.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

make_outside_folder
amalgamate
source=$outside/segcast/segcast.c

say "A game's flags change no bit, or stop the build"
same_bits_from_two_files sse2 gcc -O2 -march=native -ffp-contract=fast
expect_failure "IEEE arithmetic" gcc -ffast-math -fsyntax-only "$source"
expect_failure "IEEE arithmetic" clang -ffast-math -fsyntax-only "$source"
for target in "x86_64-linux-gnu -mfma" aarch64-linux-gnu; do
    # shellcheck disable=SC2086 # the target comes with a flag
    expect_failure "without -ffp-contract=fast" clang --target=$target -O2 -ffp-contract=fast \
        -Isrc -xc -c src/base/contraction.h -o /dev/null
done

RUN_WITH=qemu-aarch64 same_bits_from_two_files neon aarch64-linux-gnu-gcc -O2 -static

# Without the NDK, glibc stands in for Bionic. That tries Android's code generation, not its library.
say "The two files for Android"
android=(clang --target=aarch64-linux-android24 -isystem /usr/aarch64-linux-gnu/include)
"${android[@]}" -O2 -fPIC -Wall -Wextra -Werror -c "$source" -o "$outside/android.o"
"${android[@]}" -shared -nostdlib -fuse-ld=lld -Wl,--no-undefined "$outside/android.o" \
    /usr/aarch64-linux-gnu/lib/lib{c,m}.so.6 "$(aarch64-linux-gnu-gcc -print-libgcc-file-name)" \
    -o "$outside/libsegcast.so"
aarch64-linux-gnu-gcc -O1 -ffp-contract=off -I"$outside" tests/bits/*.c "$outside/libsegcast.so" -lm \
    -o "$outside/bits"
qemu-aarch64 -L /usr/aarch64-linux-gnu "$outside/bits" neon

need_web_packages
emcc -O2 -c "$source" -o "$outside/segcast.wasm.o"

configure two-files --preset test -DSEGCAST_TWO_FILES=ON -DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_FLAGS_RELEASE=-O2
compile two-files
SEGCAST_TEST_SCALE=0.2 run_tests two-files
