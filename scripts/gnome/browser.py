"""Chromium on the practice page. Its debugging pipe is used to load pages and read them, never to play."""

import json
import subprocess
import tempfile
import time
from typing import Any

from desktop import until

FLAGS = (
    "--remote-debugging-pipe --no-first-run --no-sandbox --test-type --disable-gpu --disable-quic --disable-sync "
    "--disable-background-networking --disable-component-update --password-store=basic --start-maximized"
)


class Browser:
    def __init__(self, url: str, platform: str, env: dict[str, str] | None = None) -> None:
        self.url = url
        self.sent = 0
        self.zoom = 1.0
        self.tab: dict[str, str] = {}
        flags = [*FLAGS.split(), f"--ozone-platform={platform}", f"--user-data-dir={tempfile.mkdtemp()}"]
        # Chromium wants the pipe on descriptors 3 and 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", "chromium", *flags, "about:blank"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        pages = until("there is a tab", lambda: [t for t in self.call("Target.getTargets")["targetInfos"] if t["type"] == "page"])
        self.tab = self.call("Target.attachToTarget", targetId=pages[0]["targetId"], flatten=True)

    def call(self, method: str, **params: Any) -> Any:
        requests, answers = self.process.stdin, self.process.stdout
        assert requests and answers
        self.sent += 1
        requests.write(json.dumps({"id": self.sent, "method": method, "params": params, **self.tab}).encode() + b"\0")
        requests.flush()
        while True:
            message = bytearray()
            while (byte := answers.read(1)).strip(b"\0"):
                message += byte
            answer = json.loads(message)
            if answer.get("id") == self.sent:
                return answer.get("result", {})

    def evaluate(self, expression: str) -> Any:
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True).get("result", {}).get("value")

    def load(self, query: str) -> None:
        self.evaluate("delete window.record")
        self.call("Page.navigate", url=f"{self.url}?{query}&seed=1&results=600000")
        until("the page is ready", lambda: self.evaluate("window.record?.ready"))
        self.evaluate(f"document.body.style.zoom = {self.zoom}")
        self.evaluate("addEventListener('mousedown', (event) => (window.began ??= event.timeStamp), true)")
        time.sleep(1.5)

    def record(self) -> Any:
        return self.evaluate("window.record")

    def milliseconds_of_play(self) -> float:
        """From the first click to the win, by the page's own clock."""
        return float(self.evaluate("record.wonAt - performance.timeOrigin - began"))
