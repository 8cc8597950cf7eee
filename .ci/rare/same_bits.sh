#!/usr/bin/env bash
# The pinned hash from x86-64 builds with other flags than those of the test suite.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

backends='scalar;portable;sse2'
for compiler in gcc clang; do
    same_bits "$compiler-O0" "$backends" -DCMAKE_C_COMPILER=$compiler -DCMAKE_C_FLAGS_RELEASE=-O0
    # The worst parent: fast math, and fused multiply-add if this CPU has it.
    same_bits "$compiler-native-fast-math" "$backends" -DCMAKE_C_COMPILER=$compiler \
        -DCMAKE_C_FLAGS='-march=native -ffast-math -ffp-contract=fast'
done

say "Without our CMake to override it, fast math must not compile"
expect_failure "IEEE arithmetic" gcc -fsyntax-only -ffast-math -Isrc src/base/compiler.h
