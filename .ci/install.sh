#!/usr/bin/env bash
# Installs the Debian 12 packages that the checks need; with SEGCAST_CI_ALL=1, the rarer ones' too.
# A step fetches its own from conda-forge.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/lib.sh"

packages=(
    g++ ninja-build ccache git pkg-config binutils jq ca-certificates
    libcmocka-dev libgmp-dev freedoom
    libbenchmark-dev libembree-dev libbox2d-dev libchipmunk-dev libcgal-dev
    clang clang-tools libclang-rt-dev llvm lld clang-format clang-tidy
    shellcheck python3 flake8 mypy
    gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    chromium
)
if [ -n "${SEGCAST_CI_ALL:-}" ]; then
    packages+=(
        gcc-s390x-linux-gnu libc6-dev-s390x-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
        gcc-mingw-w64-x86-64-win32 wine wine64 mono-mcs mono-runtime
    )
fi
need_build_packages "${packages[@]}"
need_web_packages
