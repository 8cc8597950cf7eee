#!/usr/bin/env bash
# Installs what the checks need on Debian 12.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/lib.sh"

packages=(
    g++ ninja-build git pkg-config binutils jq ca-certificates
    libcmocka-dev libgmp-dev freedoom
    libbenchmark-dev libembree-dev libbox2d-dev libchipmunk-dev
    clang libclang-rt-dev llvm clang-format clang-tidy shellcheck python3 flake8 mypy
    gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    gcc-mingw-w64-x86-64-win32 wine wine64
    mono-mcs mono-runtime gendarme
    chromium
)
need_build_packages "${packages[@]}"
need_web_packages

# Debian does not package actionlint.
if ! command -v actionlint >/dev/null; then
    command -v micromamba >/dev/null || die "install actionlint, or micromamba to fetch it with"
    say "Installing actionlint from conda-forge into $tool_prefix"
    quietly micromamba create --yes --prefix "$tool_prefix" --channel conda-forge actionlint
fi
