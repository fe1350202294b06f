# Sourced by the scripts beside it.
# shellcheck shell=bash

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # The scripts that source this use it.
target=${CARGO_TARGET_DIR:-$root/target}

# Without this, Mesa prints a harmless error about it each time that an adapter is opened.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

# install_packages REASON PACKAGE...
# On Debian and Ubuntu, names the packages that are missing and installs them. Elsewhere it does
# nothing.
install_packages() {
    local reason=$1 package missing=() as_root=()
    shift
    if ! have apt-get || ! have dpkg-query; then return; fi
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "Installing $reason: ${missing[*]}"
    if ((EUID != 0)); then
        have sudo || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    # One unreachable source fails the update, though the others may have what we need.
    "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists could not be updated"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_rust() {
    have cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    have cargo || fail "cargo is not on the PATH; install Rust from https://rustup.rs"
    have cc || install_packages "a linker" gcc libc6-dev
}

install_software_vulkan() {
    install_packages "a software Vulkan driver" mesa-vulkan-drivers libvulkan1
}

install_x11_libraries() {
    install_packages "the libraries for an X11 window" \
        libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
}
