"""The page as a player uses it. QUEENSBOT names the command, which makes the puzzles, and PAGE the built page."""

import base64
import gzip
import json
import os
import struct
import subprocess
import tempfile
import time
import unittest
import zlib
from pathlib import Path
from typing import Any

from chromium import DESKTOP, PHONE, Chromium

BUILD, PROJECT = Path(os.environ["PAGE"]), Path(__file__).parents[2]
GAMES = ["queens", "tango", "zip", "patches", "sudoku", "wend"]
SMALL = "12.4\n.4..\n..4.\n4..1\n"


def command(*arguments: str, given: bytes = b"") -> bytes:
    return subprocess.run([os.environ["QUEENSBOT"], *arguments], input=given, capture_output=True, check=False).stdout


def report(picture: bytes) -> Any:
    return json.loads(command("solve", "-", "--json", "--digits", "builtin", given=picture))


def generated(game: str, *flags: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        command("generate", game, "--seed", "3", *flags, "-o", f"{folder}/puzzle.png")
        return Path(folder, "puzzle.png").read_bytes()


def sample(name: str) -> bytes:
    return (PROJECT / "screenshots" / name).read_bytes()


def white_png(side: int) -> bytes:
    rows = (b"\0" + b"\xff" * ((side + 7) // 8)) * side
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


class OnAPhone(unittest.TestCase):
    size = PHONE

    def setUp(self) -> None:
        self.page = Chromium(BUILD, self.size)
        self.addCleanup(self.page.close)

    def tearDown(self) -> None:
        self.assertEqual(self.page.faults(), [])
        self.assertEqual(self.page.get("html", "scrollWidth"), self.size[0])

    def ask(self, what: str) -> str:
        self.page.press(f"#helps [data-ask={what}]")
        return str(self.page.get("#message"))

    def saved(self) -> bytes:
        self.page.press("#save")
        for _ in range(600):
            for file in self.page.scratch.glob("*-answer.png"):
                if content := file.read_bytes():
                    file.unlink()
                    return content
            time.sleep(0.05)
        self.fail("no image was saved")

    def test_each_game_is_read_hinted_stepped_through_and_saved(self) -> None:
        for game in GAMES:
            with self.subTest(game):
                picture = generated(game)
                self.page.paste(picture)
                self.assertEqual(self.page.result(), ("solved", game))
                as_read = self.page.cells()
                self.assertEqual(self.ask("check"), "Right so far.")
                hint = json.loads(command("hint", "-", "--json", given=picture))["steps"][0]["text"]
                self.assertNotEqual(self.ask("nudge"), hint)
                self.assertEqual(self.ask("hint"), hint)
                first = self.ask("steps")
                self.page.press("#next")
                self.assertNotEqual(self.page.get("#message"), first)
                self.page.press("#back")
                self.assertEqual((self.page.get("#message"), self.page.cells()), (first, as_read))
                self.ask("answer")
                self.assertNotEqual(self.page.cells(), as_read)
                with tempfile.TemporaryDirectory() as folder:
                    command("solve", "-", "-o", f"{folder}/answer.png", given=picture)
                    self.assertEqual(
                        report(self.saved()).get("solution"),
                        report(Path(folder, "answer.png").read_bytes()).get("solution"),
                    )

    def test_each_sample_is_solved(self) -> None:
        for number, game in enumerate(GAMES, 1):
            self.page.press(f"#samples button:nth-child({number})")
            self.assertEqual(self.page.result(), ("solved", game))
            self.page.press("#again")

    def test_hints_lead_past_a_mistake_to_the_end(self) -> None:
        self.page.paste(b'{"kind":"queens","size":4,"regions":["AABB","ACBB","CCDB","CDDD"],"queens":[[0,0]]}', kind="")
        self.assertEqual(self.ask("check"), "1 entry is wrong.")
        hints = [self.ask("hint")]
        self.assertIn("row 1, column 1", hints[0])
        while hints[-1] != "The board is already solved.":
            self.page.press("#next-hint")
            self.assertNotIn(self.page.get("#message"), hints)
            hints.append(self.page.get("#message"))
        self.assertGreater(len(hints), 5)

    def test_a_cell_is_corrected_by_tapping_and_that_is_undone(self) -> None:
        self.page.paste(SMALL.replace("12.4", "1244").encode(), kind="text/plain")
        self.assertEqual(self.page.result(), ("unsolvable", "sudoku"))
        self.page.press("#cells :nth-child(3)")
        self.page.press("#value-0-3")
        self.page.press("#done")
        self.assertEqual((self.page.result()[0], self.page.cells()[2]), ("solved", "row 1, column 3: Digit 3"))
        self.page.press("#undo")
        self.assertEqual(self.page.result()[0], "unsolvable")

    def test_the_answer_is_drawn_on_the_picture_and_copied(self) -> None:
        picture = sample("queens-dark-started.png")
        self.page.paste(picture)
        self.ask("answer")
        self.page.press("#on-picture")
        self.assertEqual(self.page.get("#drawing img", "naturalWidth"), 1280)
        drawn = report(self.saved())
        self.assertEqual((drawn["queens"], drawn["bbox"]), (report(picture)["solution"], report(picture)["bbox"]))
        self.page.press("#copy")
        self.assertEqual(self.page.evaluate("navigator.clipboard.read().then(([item]) => item.types)"), ["image/png"])
        self.page.press("#again")
        self.page.press("#paste")
        self.assertEqual(self.ask("check"), "The board is already solved.")

    def test_it_reloads_offline(self) -> None:
        self.page.until("navigator.serviceWorker.controller")
        self.page.site.stop()
        self.page.call("Network.clearBrowserCache")
        self.page.load()
        self.page.paste(generated("wend"))
        self.assertEqual(self.page.result(), ("solved", "wend"))


class OnADesktop(OnAPhone):
    size = DESKTOP

    def test_an_unsure_reading_gets_no_answer_until_its_doubtful_cell_is_set(self) -> None:
        picture = sample("queens.png")
        self.page.paste(picture)
        truth, regions = report(picture), [cell.split("Region ")[1] for cell in self.page.cells()]
        cover = "drawbox=560:300:90:70:white:fill"
        spoil = ["ffmpeg", "-v", "error", "-i", "-", "-vf", cover, "-c:v", "png", "-f", "image2pipe", "-"]
        self.page.paste(subprocess.run(spoil, input=picture, capture_output=True, check=True).stdout)
        self.assertEqual((self.page.result(), self.page.get("#helps", "hidden")), (("unsure", "queens"), True))
        doubtful = [at for at, cell in enumerate(self.page.cells()) if "in doubt" in cell]
        self.assertIn(9 * 3 + 3, doubtful)
        for at in doubtful:
            self.assertEqual(self.page.result()[0], "unsure")
            self.page.press(".doubtful")
            names = self.page.evaluate(
                "[...document.querySelectorAll('[id^=value-0]')].map((each) => each.textContent)"
            )
            self.page.press(f"#value-0-{names.index(regions[at])}")
            self.page.key("Escape")
        self.ask("answer")
        self.assertEqual(
            [[at // 9, at % 9] for at, cell in enumerate(self.page.cells()) if "queen" in cell], truth["solution"]
        )

    def test_the_hints_of_every_game_come_to_its_end(self) -> None:
        for game in GAMES:
            self.page.paste(generated(game, "--size", "6"))
            hints = [self.ask("hint")]
            while hints[-1] != "The board is already solved.":
                self.assertNotIn(hint := self.ask("hint"), hints, game)
                hints.append(hint)

    def test_a_cell_is_corrected_with_the_keys_alone(self) -> None:
        self.page.paste(SMALL.encode(), kind="text/plain")
        for key in ["Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter", "Tab", "Tab", "Enter", "Escape"]:
            self.page.key(key)
        self.assertEqual(self.page.get(":focus", "ariaLabel"), "row 2, column 3: Digit 1")

    def test_bad_files_name_their_cause_and_the_page_goes_on(self) -> None:
        markup = "<img src=x onerror=alert(1)>"
        for content, kind, status, words in [
            (white_png(20_000), "image/png", "error", "20000×20000 pixels"),
            (white_png(5_000), "image/png", "no-board", "board was found"),
            (sample("queens.png")[:20], "image/png", "error", "damaged"),
            (bytes(range(256)) * 9, "", "error", "not an image"),
            (b"", "text/plain", "error", "empty"),
            (b'{"kind":"%s","size":4}' % markup.encode(), "", "error", "<img"),
        ]:
            with self.subTest(words):
                self.page.paste(content, markup, kind)
                self.assertEqual(self.page.result()[0], status)
                self.assertIn(words, self.page.get("#message"))
                self.assertNotIn("queensbot ", self.page.get("#message"))
                self.assertEqual(self.page.get("#message", "children.length"), 0)
        self.page.paste(sample("sudoku-6.png"))
        self.assertEqual(self.page.result(), ("solved", "sudoku"))

    def test_a_shared_screenshot_opens_and_is_not_kept(self) -> None:
        self.page.until("navigator.serviceWorker.controller")
        target = json.loads((BUILD / "app.webmanifest").read_text())["share_target"]
        address = self.page.evaluate(f"""(async () => {{
            const bytes = Uint8Array.from(atob("{base64.b64encode(sample("queens.png")).decode()}"), (byte) => byte.charCodeAt(0));
            const body = new FormData();
            body.set("{target["params"]["files"][0]["name"]}", new File([bytes], "shot.png", {{ type: "image/png" }}));
            return (await fetch("{target["action"]}", {{ method: "POST", body }})).ok && "./?shared";
        }})()""")
        self.page.call("Page.navigate", url=self.page.site.url + address)
        self.page.until("document.querySelector('[data-kind=queens]') && !(await caches.has('queensbot-shared'))")
        self.assertEqual(self.page.result(), ("solved", "queens"))

    def test_a_new_version_takes_over_by_itself(self) -> None:
        self.page.until("navigator.serviceWorker.controller")
        for name, old, new in [("index.html", "Stuck on", "Stumped by"), ("offline.js", 'VERSION = "', 'VERSION = "2')]:
            file = self.page.site.folder / name
            file.write_text(file.read_text().replace(old, new))
            os.utime(file, (time.time() + 5,) * 2)
        self.page.load()
        self.page.until("document.getElementById('invitation')?.textContent.startsWith('Stumped')")
        self.assertEqual(len(self.page.evaluate("caches.keys()")), 1)

    def test_its_manifest_is_sound_and_it_starts_on_under_two_megabytes(self) -> None:
        self.assertEqual(self.page.call("Page.getAppManifest")["errors"], [])
        self.page.until("navigator.serviceWorker.controller")
        (self.page.site.folder / "words.fst").unlink()
        self.page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
        self.page.call("Network.clearBrowserCache")
        self.page.load()
        self.page.paste(generated("wend"))
        self.assertIn("word list could not be fetched", self.page.get("#message"))
        self.page.paste(sample("queens.png"))
        self.assertEqual(self.page.result(), ("solved", "queens"))
        rest = sum(len(gzip.compress(file.read_bytes(), 6)) for file in self.page.site.folder.iterdir())
        self.assertLess(rest, 2_000_000)
