# shellcheck shell=bash
# A private X11 desktop, and a browser on the practice page, for the scripts that play a board. Source common.sh first.

scratch=$(mktemp -d)
started=()

finish() {
    [ ${#started[@]} = 0 ] || kill "${started[@]}" 2>/dev/null || true
    wait
    # The browser's helpers may still be writing to their profile.
    rm -rf "$scratch" 2>/dev/null || { sleep 2 && rm -rf "$scratch"; }
}
trap finish EXIT

# Runs a command until the script ends.
serve() {
    "$@" &
    started+=($!)
}

# Repeats a command until it succeeds, for up to a minute.
await() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        [ $SECONDS -lt $deadline ] || fail "gave up waiting for: $*"
        sleep 0.2
    done
}

# start_desktop WIDTHxHEIGHT
start_desktop() {
    need_desktop_packages
    export XDG_RUNTIME_DIR=$scratch QUEENSBOT_CONFIG_DIR=$scratch/config DBUS_SESSION_BUS_ADDRESS=unix:path=$scratch/bus
    unset WAYLAND_DISPLAY
    serve Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 "$1x24" >"$scratch/display" 2>/dev/null
    await test -s "$scratch/display"
    DISPLAY=:$(cat "$scratch/display")
    export DISPLAY
    serve openbox >/dev/null 2>&1
    await xdotool get_num_desktops
}

# start_practice QUEENSBOT
start_practice() {
    serve "$1" practice >"$scratch/url" 2>/dev/null
    await test -s "$scratch/url"
}

# start_browser QUERY [FLAG]...: starts a browser on the practice page with those switches, in place of the one before.
start_browser() {
    if [ -n "${browser:-}" ]; then
        kill "$browser"
        wait "$browser" || true
    fi
    local flags=(--no-first-run --disable-gpu --disable-quic --disable-background-networking --disable-sync --test-type
        --disable-component-update --disable-features=Translate --password-store=basic --start-maximized
        --no-default-browser-check --use-mock-keychain
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1" "--user-data-dir=$(mktemp -d -p "$scratch")")
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    serve "$(find_browser)" "${flags[@]}" "${@:2}" "$(tr -d '\r' <"$scratch/url")?$1" >/dev/null 2>&1
    browser=$!
}

# open_page QUERY: the same on X11, where it can wait for the window.
open_page() {
    start_browser "$1"
    await xdotool search --onlyvisible --name '^queensbot practice'
}

# The page puts its own verdict in its title.
await_win() { await xdotool search --name '^Solved'; }
