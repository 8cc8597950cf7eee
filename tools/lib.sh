# shellcheck shell=bash
# What the project's scripts share. Source it; it sets $root to the top of the checkout.

# shellcheck disable=SC2034 # for the scripts that source this file
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# How many jobs to run at once: CMAKE_BUILD_PARALLEL_LEVEL, or else one per processor.
job_count() {
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)}"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    [ "$status" -eq 0 ] || printf '%s\n' "$output" >&2
    return "$status"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# need_packages PACKAGE...: installs the Debian packages that are missing, after saying which.
# Without apt it names them and carries on, since their equivalents may be there already.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This is not Debian. If the next step fails, install your system's packages for: $*"
        return
    fi
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    [ "${#missing[@]}" -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
        die "packages are missing. As root, run: apt-get install ${missing[*]}"
    fi
    say "Installing with apt-get: ${missing[*]}"
    quietly as_root apt-get update || say "apt-get update failed; using the lists at hand"
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}" ||
        die "could not install: ${missing[*]}"
}

# need_build_packages [PACKAGE...]: what the library and the command need to build, and these too.
# shellcheck disable=SC2120 # further packages are optional
need_build_packages() {
    need_packages gcc libc6-dev make cmake libsimde-dev "$@"
}

# Emscripten and Node often come from elsewhere than Debian, and then its packages would conflict.
need_web_packages() {
    command -v emcc >/dev/null || need_packages emscripten
    command -v npm >/dev/null || need_packages npm
    # Debian's Emscripten looks here for its own modules, which only Debian's Node does unasked.
    export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
}

# build_preset PRESET [TARGET...]: configures and builds in build/PRESET.
build_preset() {
    local preset=$1
    shift
    say "Building in build/$preset"
    (
        cd "$root" &&
            quietly cmake --preset "$preset" &&
            quietly cmake --build "build/$preset" --config Release --parallel "$(job_count)" \
                ${1:+--target "$@"}
    ) || die "the build failed"
}
