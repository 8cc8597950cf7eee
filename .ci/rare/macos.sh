#!/usr/bin/env bash
# The shared library and the command, compiled and linked for macOS by Zig's Clang. Nothing is run.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

need_conda_packages zig zig
unset CMAKE_C_COMPILER_LAUNCHER # Zig has a cache of its own
export ZIG_GLOBAL_CACHE_DIR=$root/build/ci/zig-cache ZIG_LOCAL_CACHE_DIR=$root/build/ci/zig-cache

# Programs are bundles here, as they are on iOS, where installing one needs a destination.
configure macos --preset shared -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64 \
    -DCMAKE_C_COMPILER="$conda_prefix/bin/zig;cc;-target;aarch64-macos" \
    -DCMAKE_INSTALL_NAME_TOOL="$(llvm-config --bindir)/llvm-install-name-tool" \
    -DCMAKE_C_FLAGS_RELEASE='-O0 -fno-sanitize=undefined' -DCMAKE_MACOSX_BUNDLE=ON
compile macos
[[ $(llvm-objdump --section-headers build/ci/macos/src/libsegcast.dylib) == *"mach-o arm64"* ]] ||
    die "the library is not for macOS on Arm"
