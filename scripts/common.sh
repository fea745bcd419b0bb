# shellcheck shell=bash
# What the scripts share: where the project is, and installing the system packages that are missing.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # Used by the scripts that source this file.
target=${CARGO_TARGET_DIR:-$project/target}

say() { echo "$@" >&2; }

fail() {
    say "${0##*/}: $*"
    exit 2
}

have() { command -v "$1" >/dev/null; }

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif have sudo; then
        sudo "$@"
    else
        fail "run this as root, then try again: $*"
    fi
}

# Names and installs those of the given Debian packages that are missing. Standard input and output are left alone.
need_packages() {
    have dpkg-query || return 0
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing missing system packages: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    as_root "${apt[@]}" update </dev/null >&2 || say "Some package lists could not be updated; trying with what there is."
    as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >/dev/null ||
        fail "could not install ${missing[*]}"
}

# Cargo, and the linker and certificates that it needs.
need_rust() {
    have cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    have cargo || fail "Rust is not installed; get it with rustup"
    need_packages gcc libc6-dev ca-certificates
}

find_browser() { command -v chromium || command -v chromium-browser || command -v google-chrome; }

need_desktop_packages() {
    need_packages xvfb openbox xdotool fonts-dejavu-core
    if find_browser >/dev/null; then
        return
    elif grep -qs '^ID=ubuntu' /etc/os-release; then
        need_packages chromium-browser
    else
        need_packages chromium
    fi
}

# Puts a toolchain with the standard libraries of the given targets on the PATH: rustup's, or else conda-forge's.
need_rust_targets() {
    if have rustup && rustup target add "$@" 2>/dev/null; then
        return 0
    fi
    have micromamba || return 1
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/queensbot/rust-$1
    if [ ! -x "$prefix/bin/cargo" ]; then
        say "rustup cannot add $*; installing a toolchain from conda-forge in $prefix"
        micromamba create -q -y -p "$prefix" -c conda-forge rust "${@/#/rust-std-}" >&2 || return 1
    fi
    PATH=$prefix/bin:$PATH
}
