"""A headless GNOME Shell, and a user's hands and eyes on it."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dbus

OUT = Path.home() / "out"
WIDTH, HEIGHT = 1280, 900
KEYS = {"ctrl": 0xFFE3, "alt": 0xFFE9, "escape": 0xFF1B, "tab": 0xFF09, "return": 0xFF0D, "shift": 0xFFE1}
LEFT_BUTTON = 0x110
SETTINGS = [
    ("org.gnome.shell", "welcome-dialog-last-shown-version", "999"),
    ("org.gnome.shell", "enabled-extensions", "['ubuntu-appindicators@ubuntu.com']"),
    ("org.gnome.desktop.session", "idle-delay", "0"),
    ("org.gnome.desktop.interface", "enable-hot-corners", "false"),
    ("org.gnome.desktop.notifications", "show-banners", "false"),
    ("org.gnome.mutter", "experimental-features", "['scale-monitor-framebuffer', 'xwayland-native-scaling']"),
]


def until(what: str, probe: Callable[[], object], seconds: float = 90) -> Any:
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.1)
    return found


def serve(*command: str, env: dict[str, str] | None = None) -> "subprocess.Popen[bytes]":
    """Starts a program whose output goes to a log of its own."""
    with open(OUT / f"{command[0]}.log", "ab") as log:
        return subprocess.Popen(command, stdout=log, stderr=log, env=env)


class Gnome:
    def __init__(self) -> None:
        os.environ.update(XDG_CURRENT_DESKTOP="GNOME", XDG_SESSION_TYPE="wayland", WAYLAND_DISPLAY="wayland-0")
        os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", GSK_RENDERER="cairo")
        subprocess.run(["dbus-update-activation-environment", "--all"], check=True)
        for setting in SETTINGS:
            subprocess.run(["gsettings", "set", *setting], check=True)
        serve("pipewire")
        until("PipeWire runs", Path(os.environ["XDG_RUNTIME_DIR"], "pipewire-0").exists)
        serve("wireplumber")
        # Unsafe mode lets the checks list the shell's windows and take screenshots without a flash.
        serve("gnome-shell", "--headless", "--wayland", "--unsafe-mode", "--virtual-monitor", f"{WIDTH}x{HEIGHT}")
        self.bus = dbus.SessionBus()
        until("the shell runs", lambda: self.bus.name_has_owner("org.gnome.Shell"))
        until("the shell has started", lambda: self.evaluate("Main.layoutManager._startingUp === false"))
        os.environ.update(self.evaluate("({DISPLAY: GLib.getenv('DISPLAY'), XAUTHORITY: GLib.getenv('XAUTHORITY')})"))
        remote = "org.gnome.Mutter.RemoteDesktop"
        self.hands = dbus.Interface(self.bus.get_object(remote, self.service(remote).CreateSession()), f"{remote}.Session")
        self.hands.Start()
        # The first event of each kind only makes its device.
        self.press("shift")
        self.hands.NotifyPointerMotionRelative(1.0, 1.0)
        self.evaluate("Main.overview.hide()")

    def service(self, name: str, owner: str | None = None) -> Any:
        return dbus.Interface(self.bus.get_object(owner or name, "/" + name.replace(".", "/")), name)

    def evaluate(self, script: str) -> Any:
        try:
            worked, value = self.service("org.gnome.Shell").Eval(script)
        except dbus.DBusException:
            return None
        return json.loads(value) if worked and value else None

    def press(self, combination: str) -> None:
        symbols = [KEYS.get(name) or ord(name) for name in combination.split("+")]
        for symbol, down in [(each, True) for each in symbols] + [(each, False) for each in reversed(symbols)]:
            self.hands.NotifyKeyboardKeysym(dbus.UInt32(symbol), down)
            time.sleep(0.02)

    def move(self, x: float, y: float) -> None:
        now = self.evaluate("global.get_pointer()")
        self.hands.NotifyPointerMotionRelative(float(x - now[0]), float(y - now[1]))
        time.sleep(0.2)

    def click(self, x: float, y: float) -> None:
        self.move(x, y)
        for down in (True, False):
            self.hands.NotifyPointerButton(LEFT_BUTTON, down)
            time.sleep(0.1)

    def windows(self) -> list[dict[str, Any]]:
        describe = "w => { const {x, y, width, height} = w.get_frame_rect(); return {title: w.title ?? '', x, y, width, height} }"
        return self.evaluate(f"global.get_window_actors().map(actor => actor.meta_window).map({describe})") or []

    def window(self, title: str) -> dict[str, Any] | None:
        return next((window for window in self.windows() if title in window["title"] and window["width"]), None)

    def middle_of(self, actor: str) -> tuple[float, float]:
        x, y, width, height = self.evaluate(f"[...{actor}.get_transformed_position(), ...{actor}.get_transformed_size()]")
        return x + width / 2, y + height / 2

    def screenshot(self, name: str) -> Path:
        path = OUT / f"{name}.png"
        self.service("org.gnome.Shell.Screenshot", "org.gnome.Shell").Screenshot(False, False, str(path))
        return path

    def set_scale(self, scale: float) -> float:
        """Takes the nearest scale that the monitor offers, and returns it."""
        displays = self.service("org.gnome.Mutter.DisplayConfig")
        serial, [(monitor, [mode, *_], _)], *_ = displays.GetCurrentState()
        _, wanted = min((abs(offered - scale), offered) for offered in mode[5])
        layout = [(0, 0, wanted, dbus.UInt32(0), True, [(monitor[0], mode[0], dbus.Dictionary(signature="sv"))])]
        displays.ApplyMonitorsConfig(serial, dbus.UInt32(1), layout, dbus.Dictionary(signature="sv"))
        return float(wanted)
