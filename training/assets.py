"""Fonts, emoji and pointers, from the packages that `scripts/train` has unpacked."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import skia
from PIL import Image, ImageDraw, ImageFont

# Hairline weights vanish at the sizes that matter. The others are slanted copies, scripts, or lack Latin letters.
UNUSED_STYLES = re.compile(
    r"thin|hair|(extra|ultra) ?light|oblique|slanted|chorus|classical|upright|serif extra|tamil", re.IGNORECASE
)
# Most pages and newspapers use one of these, or a font much like it.
COMMON = re.compile(r"^(Liberation (Sans|Serif)|DejaVu Sans|Roboto|Inter|Open Sans|TeX ?Gyre ?Heros)$")
EMOJI = [*range(0x1F330, 0x1F394), *range(0x1F400, 0x1F43E), *range(0x1F600, 0x1F610), *range(0x1F7E0, 0x1F7EC)]
POINTERS = ["left_ptr", "hand2", "hand1", "xterm", "crosshair", "grabbing", "pencil"]


@dataclass(frozen=True)
class Face:
    typeface: skia.Typeface
    # The height of a digit, and the place of its middle above the baseline, in ems.
    height: float
    middle: float


@dataclass(frozen=True)
class Sprite:
    image: skia.Image
    # Red less blue.
    warmth: float


def face(path: Path) -> Face:
    typeface = skia.Typeface.MakeFromFile(str(path))
    font = skia.Font(typeface, 200)
    bounds = font.getBounds(font.textToGlyphs("8"))[0]
    return Face(typeface, max(bounds.height(), 1) / 200, -bounds.centerY() / 200)


def sprite(image: Image.Image) -> Sprite:
    pixels = np.array(image.crop(image.getbbox()))
    red, _, blue = pixels[pixels[..., 3] > 127][:, :3].mean(axis=0)
    return Sprite(skia.Image.fromarray(pixels, skia.kRGBA_8888_ColorType).withDefaultMipmaps(), float(red - blue))


def pointer(path: Path) -> Sprite:
    """The picture in an Xcursor file that is nearest to 48 pixels."""
    data = path.read_bytes()
    entries = [struct.unpack_from("<3I", data, 16 + 12 * nth) for nth in range(struct.unpack_from("<I", data, 12)[0])]
    _, start = min((abs(size - 48), start) for kind, size, start in entries if kind == 0xFFFD0002)
    width, height = struct.unpack_from("<2I", data, start + 16)
    return sprite(Image.frombytes("RGBA", (width, height), data[start + 36 :], "raw", "BGRa"))


class Assets:
    def __init__(self, folder: Path) -> None:
        families: dict[str, list[Face]] = {}
        for path in sorted((folder / "print").rglob("*.[ot]tf")):
            family, style = map(str, ImageFont.truetype(str(path)).getname())
            if not path.is_symlink() and not UNUSED_STYLES.search(f"{family} {style}"):
                families.setdefault(family, []).extend([face(path)] * (1 if "Italic" in style else 12))
        self.families = [faces for name, faces in families.items() for _ in range(8 if COMMON.match(name) else 1)]
        self.hands = [face(path) for path in sorted((folder / "hands").rglob("*.[ot]tf"))]
        self.symbols = face(next(folder.rglob("DejaVuSans.ttf")))
        self.emoji_font = ImageFont.truetype(str(next(folder.rglob("NotoColorEmoji.ttf"))), 109)
        self.emoji = [self.draw_emoji(chr(code)) for code in EMOJI]
        self.suns = [self.draw_emoji(text) for text in "☀🌞🟡🟠"]
        self.moons = [self.draw_emoji(text) for text in "🌙🌜🌛🌑🌚🔵"]
        self.crown, self.cross = self.draw_emoji("👑"), self.draw_emoji("❌")
        paths = [path for name in POINTERS for path in sorted(folder.rglob(f"cursors/{name}")) if path.is_file()]
        self.pointers = [pointer(path) for path in paths for _ in range(4 if path.name in POINTERS[:2] else 1)]

    def draw_emoji(self, text: str) -> Sprite:
        image = Image.new("RGBA", (140, 140))
        ImageDraw.Draw(image).text((0, 0), text, font=self.emoji_font, embedded_color=True)
        return sprite(image)
