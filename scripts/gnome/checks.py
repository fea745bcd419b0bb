"""What a new user does on GNOME. The checks run in the order of CHECKS; name some to run only those."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from browser import Browser
from desktop import HEIGHT, OUT, WIDTH, Gnome, serve, until
from PIL import Image

TOKEN = Path.home() / ".local/state/queensbot/portal-token"
INK = (0x58, 0x10, 0xE8)
GAMES = ["size=9", "game=sudoku&size=6", "game=tango", "game=zip", "game=patches", "game=wend"]
# The dialogs' titles, and where their controls are at the size of this desktop.
SHORTCUTS, ADD = "Shortcuts", (840, 303)
CONSENT, INTERACTION, SHARE = "Remote Desktop", (895, 373), (921, 238)

gnome = Gnome()
practice = subprocess.Popen(["queensbot", "practice"], stdout=subprocess.PIPE, text=True)
assert practice.stdout
url = practice.stdout.readline().strip()
browser = Browser(url, "wayland")


def bot(*arguments: str, env: dict[str, str] | None = None) -> "subprocess.Popen[str]":
    return subprocess.Popen(["queensbot", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env)


def expect(run: "subprocess.Popen[str]", status: int, words: str) -> str:
    said = run.communicate(timeout=120)[0]
    print("  " + said.strip().replace("\n", "\n  ")[:1500])
    assert run.returncode == status and words in said, f"wanted status {status} and {words!r}, not {run.returncode}"
    return said


def answer(dialog: str, *steps: tuple[int, int] | str) -> None:
    """Waits for a dialog, and then clicks or presses each step."""
    until(f"the dialog {dialog!r} shows", lambda: gnome.window(dialog))
    time.sleep(2)
    gnome.screenshot(dialog)
    for step in steps:
        if isinstance(step, str):
            gnome.press(step)
        else:
            gnome.click(*step)
        time.sleep(0.5)


def status(env: dict[str, str] | None = None) -> Any:
    return json.loads(bot("status", "--json", env=env).communicate()[0])


@contextmanager
def daemon(env: dict[str, str] | None = None) -> Iterator[None]:
    """A daemon that has the user's consent and its hotkeys."""
    if env is None and not TOKEN.exists():
        browser.load("size=7")
        play = bot("play")
        answer(CONSENT, INTERACTION, SHARE)
        expect(play, 0, "won")
    log = OUT / "queensbot.log"
    log.touch()
    starts = log.read_text().count("ready: ")
    process = serve("queensbot", "daemon", env=env)
    until("the daemon runs or asks", lambda: gnome.window(SHORTCUTS) or log.read_text().count("ready: ") > starts)
    if gnome.window(SHORTCUTS):
        answer(SHORTCUTS, ADD)
    assert until("it has its hotkeys", lambda: status(env).get("hotkeys"))["play"] == "ctrl+alt+q"
    try:
        yield
    finally:
        process.terminate()
        process.wait()


def win(page: Browser, query: str, env: dict[str, str] | None = None) -> Browser:
    page.load(query)
    if env is None:
        gnome.press("ctrl+alt+q")
    else:
        subprocess.run(["xdotool", "key", "ctrl+alt+q"], env=env, check=True)
    until(f"{query} is won", lambda: page.record()["won"])
    until("the job has ended", lambda: not status(env)["busy"])
    record = page.record()
    assert (record["strays"], record["modified"]) == (0, False), record
    return page


@contextmanager
def flashes(count: int) -> Iterator[None]:
    """Fails unless the portal was asked for exactly this many screenshots."""
    match = "type=method_call,interface=org.freedesktop.portal.Screenshot"
    monitor = subprocess.Popen(["dbus-monitor", "--profile", match], stdout=subprocess.PIPE, text=True)
    yield
    monitor.terminate()
    seen = monitor.communicate()[0].count("org.freedesktop.portal.Screenshot")
    assert seen == count, f"{seen} screenshots were taken"
    assert not list(Path.home().rglob("Screenshot*.png")), "a screenshot was left behind"


def consent() -> None:
    TOKEN.unlink(missing_ok=True)
    browser.load("size=7")
    play = bot("play")
    answer(CONSENT, "escape")
    expect(play, 2, "it will ask again")
    play = bot("play")
    answer(CONSENT, SHARE)
    expect(play, 2, "Allow Remote Interaction")
    assert browser.record()["clicks"] == 0
    for broken in [None, "", "no token", "0a1b2c3d-0000-4000-8000-000000000000"]:
        if broken is not None:
            TOKEN.write_text(broken)
        browser.load("size=7")
        play = bot("play")
        answer(CONSENT, INTERACTION, SHARE)
        expect(play, 0, "won")
    browser.load("size=7")
    expect(bot("play"), 0, "won")


def games() -> None:
    with daemon(), flashes(0):
        for query in GAMES:
            win(browser, query)
            print(f"  {query}: {status()['latest']['message']}")


def doctor() -> None:
    with daemon(), flashes(0):
        assert "limited" not in "".join(expect(bot("doctor"), 0, "Wayland (portals)").splitlines()[:3])


def speed() -> None:
    server = serve("Xvfb", ":77", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24")
    x11 = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"} | {"DISPLAY": ":77"}
    until("Xvfb runs", Path("/tmp/.X11-unix/X77").exists)
    serve("openbox", env=x11)
    other = Browser(url, "x11", x11)
    with daemon(), daemon(x11):
        sides = [(browser, None), (other, x11)]
        pairs = [[win(page, "size=9", env).milliseconds_of_play() for page, env in sides] for _ in range(5)]
    other.process.terminate()
    server.terminate()
    here, there = (statistics.median(pair[side] for pair in pairs) for side in (0, 1))
    print(f"  9×9 Queens: {here:.0f} ms on GNOME and {there:.0f} ms on X11, {here / there:.1f}× (the target is 5×)")


def marked(board: Any, name: str) -> set[tuple[int, int]]:
    """The cells that have the overlay's ink in them."""
    picture, (left, top, side, _), size = Image.open(gnome.screenshot(name)).convert("RGB"), board["bbox"], board["size"]

    def has_ink(row: int, col: int) -> bool:
        x, y = left + (col + 0.1) * side / size, top + (row + 0.1) * side / size
        inside = picture.crop((round(x), round(y), round(x + 0.8 * side / size), round(y + 0.8 * side / size)))
        return INK in set(inside.getdata())

    return {(row, col) for row in range(size) for col in range(size) if has_ink(row, col)}


def show_and_win(name: str, query: str, scale: float) -> None:
    browser.load(query)
    board = json.loads(expect(bot("solve", "--screen", "--json"), 0, "solved"))
    to_do = {(row, col) for row, col in board["solution"]}
    gnome.press("ctrl+alt+a")
    until("the queens' cells are marked", lambda: marked(board, name) == to_do)
    assert browser.evaluate("document.hasFocus()")
    (row, col), (left, top, side, _) = to_do.pop(), board["bbox"]
    for _ in range(2):
        gnome.click((left + (col + 0.5) * side / board["size"]) / scale, (top + (row + 0.7) * side / board["size"]) / scale)
        time.sleep(0.5)
    until("the player's queen is no longer marked", lambda: marked(board, f"{name}-moved") == to_do)
    gnome.press("ctrl+alt+q")
    until("the board is won under the overlay", lambda: browser.record()["won"])
    until("the overlay has gone", lambda: not marked(board, f"{name}-won"))
    assert browser.record()["strays"] == 0


def overlay() -> None:
    with daemon(), flashes(0):
        show_and_win("overlay", "size=8", 1)


def scales() -> None:
    with daemon():
        for scale in (1.25, 1.5):
            taken = gnome.set_scale(scale)
            time.sleep(3)
            browser.zoom = 1 / taken
            show_and_win(f"scale-{scale}", "size=7", taken)
    browser.zoom = gnome.set_scale(1)


def tray() -> None:
    icon = "Object.entries(Main.panel.statusArea).find(([name]) => name.startsWith('appindicator'))?.[1]"
    with daemon():
        until("the icon is in the panel", lambda: gnome.evaluate(f"!!{icon}"))
        browser.load("size=7")
        gnome.click(*gnome.middle_of(icon))
        item = f"{icon}.menu._getMenuItems().find(item => item.label?.text.startsWith('Play the board (ctrl+alt+q)'))"
        until("the menu is open", lambda: gnome.evaluate(f"{item}?.mapped"))
        time.sleep(1)
        gnome.screenshot("tray")
        gnome.click(*gnome.middle_of(item))
        until("the menu's job has won", lambda: browser.record()["won"])


def no_pipewire() -> None:
    # The loader gives up on a library that it finds first and cannot load.
    folder = OUT / "no-pipewire"
    folder.mkdir()
    shutil.copy(__file__, folder / "libpipewire-0.3.so.0")
    without = os.environ | {"LD_LIBRARY_PATH": str(folder)}
    browser.load("size=7")
    with flashes(1):
        solve = bot("solve", "--screen", "--json", env=without)
        until("the shell asks about screenshots", lambda: gnome.evaluate("Main.modalCount > 0"))
        time.sleep(1)
        gnome.press("tab")
        gnome.press("return")
        solve.communicate()
    with flashes(1):
        expect(bot("solve", "--screen", env=without), 0, "Queens 7×7")
    with flashes(0):
        expect(bot("play", env=without), 2, "PipeWire")


CHECKS = [consent, games, doctor, speed, overlay, tray, scales, no_pipewire]
if unknown := set(sys.argv[1:]) - {check.__name__ for check in CHECKS}:
    print(f"There is no check {unknown.pop()}; choose from {', '.join(check.__name__ for check in CHECKS)}.")
    sys.exit(2)
for check in CHECKS:
    if len(sys.argv) == 1 or check.__name__ in sys.argv:
        print(f"== {check.__name__}")
        try:
            check()
        except Exception as error:
            print(f"FAILED: {error!r}; see {gnome.screenshot('failed').name}. The windows are {gnome.windows()}")
            raise
