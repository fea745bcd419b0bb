"""The built page, served on loopback under a sub-path, in a headless Chromium with real taps and keys."""

import base64
import functools
import http.server
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

FLAGS = (
    "--headless --remote-debugging-pipe --no-first-run --disable-gpu --disable-quic --disable-sync --hide-scrollbars "
    "--disable-background-networking --disable-component-update --disable-dev-shm-usage --password-store=basic"
)
PATIENCE = 90
PHONE, DESKTOP = (360, 740), (1440, 900)
KEYS = {"Enter": 13, "Escape": 27, "ArrowRight": 39, "ArrowDown": 40, "Tab": 9}
# Pastes a file, and gives the milliseconds until the page has a result.
PASTE = """async (encoded, name, type) => {
    const [clipboardData, result] = [new DataTransfer(), document.getElementById("result")];
    clipboardData.items.add(new File([Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0))], name, { type }));
    const began = performance.now();
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    await new Promise((done) => new MutationObserver(() => result.dataset.status && done()).observe(result, { attributes: true }));
    return performance.now() - began;
}"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class Site:
    """A copy of a build, which a test may change or take offline."""

    def __init__(self, build: Path, scratch: Path) -> None:
        self.folder = shutil.copytree(build, scratch / "served" / "some" / "where")
        handler = functools.partial(Quiet, directory=str(scratch / "served"))
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/some/where/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()


class Chromium:
    def __init__(self, build: Path, size: tuple[int, int]) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        self.site, self.is_phone = Site(build, self.scratch), size[0] < size[1]
        self.sent, self.unread = 0, b""
        self.events: list[Any] = []
        self.tab: dict[str, str] = {}
        program = next(filter(shutil.which, ["google-chrome", "chromium", "chromium-browser"]))
        flags = [*FLAGS.split(), "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        flags += [f"--user-data-dir={self.scratch}/profile", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Chromium wants the pipe on descriptors 3 and 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.scratch))
        self.call("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        target = self.call("Target.createTarget", url="about:blank")
        self.tab = self.call("Target.attachToTarget", flatten=True, **target)
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 2 if self.is_phone else 1}
        self.call("Emulation.setDeviceMetricsOverride", mobile=self.is_phone, **metrics)
        self.call("Emulation.setTouchEmulationEnabled", enabled=self.is_phone)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        for domain in ("Runtime", "Log"):
            self.call(f"{domain}.enable")
        self.load()

    def close(self) -> None:
        self.tab = {}
        self.call("Browser.close")
        self.process.communicate()
        self.site.stop()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def call(self, method: str, **params: Any) -> Any:
        requests, answers = self.process.stdin, self.process.stdout
        assert requests and answers
        self.sent += 1
        requests.write(json.dumps({"id": self.sent, "method": method, "params": params, **self.tab}).encode() + b"\0")
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        try:
            while True:
                while b"\0" not in self.unread:
                    more = answers.read(1 << 20)
                    assert more, f"the browser gave no answer to {method}"
                    self.unread += more
                message, _, self.unread = self.unread.partition(b"\0")
                if (answer := json.loads(message)).get("id") == self.sent:
                    return answer.get("result", {})
                self.events.append(answer)
        finally:
            watchdog.cancel()

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        return answer.get("result", {}).get("value")

    def until(self, condition: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while self.evaluate(f"(async () => !!({condition}))()") is not True:
            assert time.monotonic() < deadline, f"gave up waiting until {condition}"
            time.sleep(0.02)

    def settle(self) -> None:
        self.until(
            "!window.isOld && document.querySelector('#samples button') && document.getElementById('progress').hidden"
        )

    def load(self) -> None:
        self.evaluate("window.isOld = true")
        self.call("Page.navigate", url=self.site.url)
        self.settle()

    def get(self, selector: str, member: str = "textContent") -> Any:
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).{member}")

    def press(self, selector: str) -> None:
        """A tap or a click on whatever lies at the element's middle."""
        self.get(selector, "scrollIntoView({ block: 'center' })")
        box = self.get(selector, "getBoundingClientRect().toJSON()")
        assert box and box["width"] > 0, f"{selector} does not show"
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.evaluate("window.isPressed = false; addEventListener('click', () => (isPressed = true), { once: true })")
        if self.is_phone:
            self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[place])
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        else:
            for kind in ("mousePressed", "mouseReleased"):
                self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)
        self.until("isPressed")
        self.settle()

    def key(self, name: str) -> None:
        key = {"key": name, "windowsVirtualKeyCode": KEYS[name]}
        self.call("Input.dispatchKeyEvent", type="keyDown", text="\r" if name == "Enter" else "", **key)
        self.call("Input.dispatchKeyEvent", type="keyUp", **key)
        self.settle()

    def paste(self, content: bytes, name: str = "image.png", kind: str = "image/png") -> float:
        taken = self.evaluate(f"({PASTE})(...{json.dumps([base64.b64encode(content).decode(), name, kind])})")
        self.settle()
        return float(taken)

    def result(self) -> tuple[str, str | None]:
        return self.get("#result", "dataset.status"), self.get("#result", "dataset.kind")

    def cells(self) -> list[str]:
        return list(self.evaluate("[...document.getElementById('cells').children].map((cell) => cell.ariaLabel)"))

    def faults(self) -> list[Any]:
        """Uncaught exceptions, and whatever the content security policy has stopped."""
        kinds = [(event, event["params"].get("entry", {}).get("source")) for event in self.events if "params" in event]
        return [
            event for event, source in kinds if event["method"] == "Runtime.exceptionThrown" or source == "security"
        ]

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
