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

# font_folder TARGET: prints where the embedded font and its licence are, among the dependencies' sources.
font_folder() {
    local crate
    need_packages jq
    crate=$(cargo metadata --locked --format-version 1 --filter-platform "$1" --no-default-features |
        jq -r '.packages[] | select(.name == "dejavu").manifest_path')
    echo "${crate%/*}"/assets/*/
}

# Chrome comes first, because Chromium has no usable sandbox on GitHub's Ubuntu.
find_browser() {
    local browser
    for browser in google-chrome chromium chromium-browser "/c/Program Files/Google/Chrome/Application/chrome.exe" \
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
        command -v "$browser" && return
    done
}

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

# need_conda NAME PACKAGE...: puts these packages from conda-forge on the PATH. They are kept in a cache under NAME.
need_conda() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/queensbot/$1
    if [ ! -d "$prefix/bin" ]; then
        have micromamba || return 1
        say "Installing ${*:2} from conda-forge in $prefix"
        micromamba create -q -y -p "$prefix" -c conda-forge "${@:2}" >&2 || return 1
    fi
    PATH=$prefix/bin:$PATH
}

# Puts a toolchain with the standard libraries of the given targets on the PATH: the present one, or else conda-forge's.
need_rust_targets() {
    local each missing=()
    for each in "$@"; do
        [ -d "$(rustc --print target-libdir --target "$each")" ] || missing+=("$each")
    done
    [ ${#missing[@]} = 0 ] || rustup target add "$@" 2>/dev/null || need_conda "rust-$1" rust "${@/#/rust-std-}"
}

# Debian has no actionlint, so it comes from conda-forge or from Go.
need_actionlint() {
    have actionlint || need_conda actionlint actionlint && return
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/queensbot/go
    have go || need_packages golang-go
    GOBIN=$folder go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.1
    PATH=$PATH:$folder
}

# Debian has no ruff either, so its makers' Python package is kept in a cache. Its rules change, so the version is fixed.
need_ruff() {
    local version=0.17.8
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/queensbot/ruff-$version
    if [ ! -x "$folder/bin/ruff" ]; then
        python3 -m pip --version >/dev/null 2>&1 || need_packages python3-pip
        python3 -m pip install --quiet --disable-pip-version-check --target "$folder" "ruff==$version" >&2
    fi
    PATH=$folder/bin:$PATH
}

# need_system RELEASE FOLDER: makes a minimal Debian there, unless one of these scripts has done so before.
need_system() {
    [ "$(id -u)" = 0 ] || fail "making and entering a system needs root"
    [ ! -e "$2/.made-for-queensbot-$1" ] || return 0
    [ ! -e "$2" ] || fail "$2 exists, and is not a Debian $1 that these scripts made; name another folder"
    need_packages debootstrap
    say "Making a minimal Debian $1 in $2"
    debootstrap --variant=minbase "$1" "$2" >/dev/null
    # How this machine reaches its package sources is no part of what is checked.
    local setting
    for setting in /etc/hosts /etc/apt/apt.conf.d/* /usr/local/share/ca-certificates/*; do
        [ ! -f "$setting" ] || [[ $setting == /etc/apt/* && $(<"$setting") != *Acquire::* ]] ||
            install -D -m 644 "$setting" "$2$setting"
    done
    touch "$2/.made-for-queensbot-$1"
}

# in_system FOLDER COMMANDS [UNSHARE FLAG]...: runs commands there. Their mounts and processes end with them.
in_system() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount --pid --fork --kill-child "${@:3}" bash -ec '
        mount --bind "$1" "$1"
        mount -t proc proc "$1/proc"
        mount --rbind /dev "$1/dev"
        chroot "$1" env -i HOME=/root DEBIAN_FRONTEND=noninteractive \
            PATH=/opt/rust/bin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin bash -ec "$2"
    ' bash "$1" "$2"
}
