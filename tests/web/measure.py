"""Compares the page with the command on some pictures: their verdicts, and the time from a paste to its result.

measure.py BUILT_PAGE COMMAND ROUNDS PICTURE...

Times are medians. The command's is its own figure for decoding, reading and solving, without its start.
"""

import json
import mimetypes
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

from chromium import PHONE, Chromium

REPORT = "import('./library.js').then(({ run }) => run('ask', { ask: 'board' })).then((view) => view.report)"


def verdict(report: dict[str, Any]) -> dict[str, Any]:
    return {key: report.get(key) for key in ("status", "kind", "solution")}


def main() -> None:
    build, program, rounds, *pictures = sys.argv[1:]
    page, different = Chromium(Path(build), PHONE), 0
    for picture in pictures:
        solve, times = [program, "solve", "--json", "--digits", "builtin", picture], []
        for _ in range(int(rounds)):
            native = json.loads(subprocess.run(solve, capture_output=True, check=False).stdout)
            taken = page.paste(Path(picture).read_bytes(), kind=mimetypes.guess_type(picture)[0] or "")
            times.append((taken, sum(native["ms"].values())))
        web, own = (float(statistics.median(side)) for side in zip(*times))
        seen = page.evaluate(REPORT)
        different += verdict(seen) != verdict(native)
        note = "same" if verdict(seen) == verdict(native) else f"DIFFERENT: {seen['status']}, not {native['status']}"
        print(f"{picture}: page {web:.0f} ms (first {times[0][0]:.0f}), command {own:.0f} ms, {web / own:.1f}x, {note}")
    page.close()
    print(f"{different} of {len(pictures)} verdicts differ")


if __name__ == "__main__":
    main()
