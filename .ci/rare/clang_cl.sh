#!/usr/bin/env bash
# The library's syntax under clang-cl, with the flags that CMake gives it. Nothing is linked.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

llvm=$(llvm-config --bindir)
unset CMAKE_C_COMPILER_LAUNCHER
windows=(--preset library -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    -DCMAKE_RC_COMPILER="$llvm/llvm-rc")

# MinGW's C headers stand in for Microsoft's, which Debian lacks. Unless the compiler is GCC they
# define __attribute__ away, which Clang's own headers need, and leave two macros undefined. Nor is
# their INFINITY then the constant that C asks for.
mkdir -p build/ci/clang-cl/include
cat >build/ci/clang-cl/include/_mingw.h <<'END'
#include_next <_mingw.h>
#undef __attribute__
#define __MINGW_ATTRIB_NORETURN __attribute__((noreturn))
#define __MINGW_ATTRIB_DEPRECATED
END
cat >build/ci/clang-cl/include/math.h <<'END'
#include_next <math.h>
#undef INFINITY
#define INFINITY __builtin_inff()
END
configure clang-cl "${windows[@]}" -DCMAKE_C_COMPILER="$llvm/clang-cl" \
    -DCMAKE_C_FLAGS="-imsvc $root/build/ci/clang-cl/include -imsvc /usr/x86_64-w64-mingw32/include"
jq -r '.[].command + " /Zs -Wno-unused-command-line-argument"' \
    build/ci/clang-cl/compile_commands.json |
    sed 's/ -- \([^ ]*\)\(.*\)/\2 -- \1/' | xargs -d '\n' -n 1 -P "$(job_count)" sh -c

say "Clang's own driver with Microsoft's ABI must not ask for m.lib"
configure clang-msvc "${windows[@]}" -DCMAKE_C_COMPILER="$llvm/clang" \
    -DCMAKE_C_COMPILER_TARGET=x86_64-pc-windows-msvc -DBUILD_SHARED_LIBS=ON
link=$(ninja -C build/ci/clang-msvc -t commands -s src/segcast.dll)
[[ $link == *" -lkernel32"* && $link != *" -lm"[\ .]* ]] || die "the DLL is linked by: $link"
