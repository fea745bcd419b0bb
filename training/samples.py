"""Pictures of characters, and of things that are none, as a screen or a camera leaves them."""

import functools
import io
import math
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

Ink: TypeAlias = NDArray[np.float32]

NO_CHARACTER = 17
FONT_SIZE = 72
# Hairline weights vanish at the sizes that matter. The others are slanted copies, scripts, or lack Latin letters.
UNUSED_STYLES = re.compile(
    r"thin|hair|(extra|ultra) ?light|oblique|slanted|chorus|classical|upright|serif extra|tamil", re.IGNORECASE
)
# Letters and signs that no reader should take for a digit or for A to G.
OTHER_LETTERS = "HKMNPRUVWXYhkmnpruvwxy#%*+=<>@×"
SYMBOLS = "♔♕♖♗♘♙♚♛♜♝♞♟★☆☀☼☾☽●■▲▼◆♥♠♣♦✓✔✕✖✗✚←↑→↓↖↺⚑⚙✎✏☰⌫▶◀"


@dataclass(frozen=True)
class Drawing:
    """White on black, with the columns of the part that is to be read."""

    image: Image.Image
    left: int
    right: int


@functools.cache
def load(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(path), FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def letter(path: Path, text: str, stroke: int) -> Image.Image:
    image = Image.new("L", (2 * FONT_SIZE, 2 * FONT_SIZE))
    ImageDraw.Draw(image).text((FONT_SIZE, FONT_SIZE), text, 255, load(path), "mm", stroke_width=stroke)
    return image.crop(image.getbbox())


def whole(image: Image.Image) -> Drawing:
    return Drawing(image, 0, image.width)


def side_by_side(first: Image.Image, second: Image.Image, gap: int) -> Image.Image:
    image = Image.new("L", (first.width + gap + second.width, max(first.height, second.height)))
    image.paste(255, (0, 0), first)
    image.paste(255, (first.width + gap, 0), second)
    return image


class Sampler:
    def __init__(self, fonts: Path, seed: int) -> None:
        self.random = random.Random(seed)
        self.noise = np.random.default_rng(seed).standard_normal((1024, 1024), dtype=np.float32)
        families: dict[str, list[Path]] = {}
        for path in sorted(fonts.rglob("*.[ot]tf")):
            if path.is_symlink():
                continue
            family, style = map(str, load(path).getname())
            if not UNUSED_STYLES.search(f"{family} {style}"):
                families.setdefault(family, []).extend([path] * (1 if "Italic" in style else 10))
        self.families = list(families.values())
        self.symbol_fonts = families["DejaVu Sans"]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def sample(self) -> tuple[int, bytes]:
        """A class, and a picture of it in the form that the `digit_features` example reads."""
        font = self.random.choice(self.random.choice(self.families))
        stroke = self.random.choice([0, 0, 0, 0, 1, 2] if "Bold" in font.name else [0, 0, 0, 1, 2, 3])
        if self.chance(0.17):
            return NO_CHARACTER, self.photographed(whole(self.other_thing(font, stroke)))
        value = self.random.randrange(10) if self.chance(0.8) else self.random.randrange(10, 17)
        return value, self.photographed(self.character(value, font, stroke))

    def digit(self, font: Path, stroke: int, digits: str = "0123456789") -> Image.Image:
        return letter(font, self.random.choice(digits), stroke)

    def character(self, value: int, font: Path, stroke: int) -> Drawing:
        text = "0123456789ABCDEFG"[value]
        if value == 1 and self.chance(0.04):
            text = "I"  # Some fonts print 1 as a bare stem.
        image = letter(font, text.lower() if value > 9 and self.chance(0.4) else text, stroke)
        if value == 4 and self.chance(0.15):
            image = self.open_four()
        if value > 9 or self.chance(0.88):
            return whole(image)
        gap = self.random.randint(2, 10)
        if self.chance(0.5):
            return Drawing(side_by_side(image, self.digit(font, stroke), gap), 0, image.width + gap // 2)
        pair = side_by_side(self.digit(font, stroke, "12"), image, gap)
        return Drawing(pair, pair.width - image.width - gap // 2, pair.width)

    def open_four(self) -> Image.Image:
        """A 4 whose diagonal does not meet its stem. It is common in print, and rare in these fonts."""
        uniform, thickness = self.random.uniform, self.random.randint(5, 11)
        right, bar = uniform(34, 46), uniform(36, 45)
        stem = right - uniform(5, 10)
        image = Image.new("L", (60, 62))
        draw = ImageDraw.Draw(image)
        draw.line([(uniform(8, stem - 4), 5), (8, bar), (right, bar)], 255, thickness, "curve")
        draw.line([(stem, uniform(5, bar - 12)), (stem, 57)], 255, thickness)
        return image.crop(image.getbbox())

    def other_thing(self, font: Path, stroke: int) -> Image.Image:
        kind = self.random.choice(["letter", "symbol", "pair", "cut", "upside down", "sideways", "blot", "scribble"])
        if kind == "letter":
            return letter(font, self.random.choice(OTHER_LETTERS), stroke)
        if kind == "symbol":
            return letter(self.random.choice(self.symbol_fonts), self.random.choice(SYMBOLS), stroke)
        if kind == "pair":
            first = self.digit(font, stroke, "1111220123456789")
            return side_by_side(first, self.digit(font, stroke), self.random.randint(-2, 6))
        if kind == "cut":
            image = self.digit(font, stroke, "02345689")
            kept = int(image.height * self.random.uniform(0.3, 0.62))
            top = self.random.choice([0, image.height - kept])
            return image.crop((0, top, image.width, top + kept))
        if kind == "upside down":
            return self.digit(font, stroke, "2334457").rotate(180)
        if kind == "sideways":
            return self.digit(font, stroke, "123456789").rotate(self.random.choice([90, 270]), expand=True)
        return self.blot() if kind == "blot" else self.scribble()

    def blot(self) -> Image.Image:
        image = Image.new("L", (self.random.randint(32, 64), 52))
        draw = ImageDraw.Draw(image)
        box = (0, 0, image.width - 1, image.height - 1)
        if self.chance(0.4):
            draw.rounded_rectangle(box, self.random.randint(0, 26), 255)
        else:
            draw.polygon([self.point(image) for _ in range(self.random.randint(5, 9))], 255, 255, 5)
        return image.crop(image.getbbox())

    def scribble(self) -> Image.Image:
        image = Image.new("L", (56, 56))
        draw = ImageDraw.Draw(image)
        if self.chance(0.25):
            # Where two grid lines meet.
            x, y = self.random.choice([3, 28, 52]), self.random.choice([28, 52])
            draw.line([(x, 0), (x, 55)], 255, self.random.randint(3, 8))
            draw.line([(0, y), (55, y)], 255, self.random.randint(3, 8))
        else:
            for _ in range(self.random.randint(3, 6)):
                draw.line([self.point(image), self.point(image)], 255, self.random.randint(4, 10))
        return image.crop(image.getbbox())

    def point(self, image: Image.Image) -> tuple[int, int]:
        return self.random.randrange(image.width), self.random.randrange(image.height)

    def photographed(self, drawing: Drawing) -> bytes:
        """The drawing at some size, through a camera or a screenshot, and cut out at some level."""
        is_photo = self.chance(0.5)
        height = math.exp(self.random.uniform(math.log(12 if is_photo else 7.5), math.log(36)))
        image, left, right = self.placed(drawing, height, is_photo)
        if is_photo:
            blur = [height * self.random.uniform(0.015, 0.095) * self.random.uniform(0.7, 1.3) for _ in "xy"]
            image = image.filter(ImageFilter.GaussianBlur(blur))
        elif self.chance(0.4):
            image = image.filter(ImageFilter.GaussianBlur(self.random.uniform(0.2, min(0.07 * height, 1.2))))
        ink = np.asarray(image, dtype=np.float32)
        ink = (ink / max(ink.max(), 1)) ** self.random.uniform(0.7, 1.4)
        if is_photo:
            ink = ink * (1 + self.random.uniform(0, 0.16) * self.grain(image.size, height / 3))
            ink = ink + self.random.uniform(0, 0.07) * self.grain(image.size, self.random.uniform(1, 2.5))
        if self.chance(0.55):
            ink = self.compressed(ink)
        zoom = self.random.uniform(24, 40) / height if height < 24 and self.chance(0.55) else 1
        if zoom != 1:
            size = (round(image.width * zoom), round(image.height * zoom))
            ink = np.asarray(Image.fromarray(ink).resize(size, Image.Resampling.BILINEAR))
        rows, columns = ink.shape
        first, end = round(left * columns), round(right * columns)
        pixels = (ink * (255 / max(ink[:, first:end].max(), 1e-6))).clip(0, 255).astype(np.uint8)
        level = round(255 * self.random.uniform(0.24, 0.42 if is_photo else 0.52))
        return bytes([columns, rows, first, end, level]) + bytes(pixels.tobytes())

    def placed(self, drawing: Drawing, height: float, is_photo: bool) -> tuple[Image.Image, float, float]:
        """Scaled, stretched, slanted and turned, with the wanted columns as shares of the new width."""
        source = drawing.image
        is_alone = drawing.right - drawing.left == source.width
        if is_photo and is_alone and self.chance(0.12):
            source = self.blemished(source)
        wobble = 1 if is_photo and is_alone else 0.25
        down = max(source.height, source.width / 1.6) / height
        across = down * math.exp(self.random.gauss(0, 0.13 if is_photo else 0.07))
        turn, slant = self.random.gauss(0, 0.05 * wobble), self.random.gauss(0, 0.07 * wobble)
        margin = 0.5 * height + 3
        size = (int(source.width / across + margin), int(source.height / down + margin))
        x, y = (length / 2 + self.random.uniform(-0.5, 0.5) for length in size)
        a, b, d, e = across, across * (turn + slant), -down * turn, down
        fine = math.ceil(down / 1.5)
        shift = (source.width / 2 - a * x - b * y, source.height / 2 - d * x - e * y)
        matrix = (a / fine, b / fine, shift[0], d / fine, e / fine, shift[1])
        image = source.transform((size[0] * fine, size[1] * fine), Image.Transform.AFFINE, matrix).reduce(fine)
        left, right = ((x + (edge - source.width / 2) / across) / size[0] for edge in (drawing.left, drawing.right))
        return image, left if drawing.left > 0 else 0, right if drawing.right < source.width else 1

    def blemished(self, image: Image.Image) -> Image.Image:
        """With a speck of dirt or a thin line on it."""
        mark = Image.new("L", image.size)
        x, y = self.point(image)
        if self.chance(0.5):
            ImageDraw.Draw(mark).ellipse((x - 4, y - 4, x + 4, y + 4), self.random.randint(100, 255))
        else:
            ImageDraw.Draw(mark).line([(x, y), self.point(image)], self.random.randint(60, 160), 3)
        return ImageChops.lighter(image, mark)

    def grain(self, size: tuple[int, int], scale: float) -> Ink:
        """Noise whose specks are about `scale` pixels wide."""
        x, y = self.random.randrange(768), self.random.randrange(768)
        patch = self.noise[y : y + int(size[1] / scale) + 1, x : x + int(size[0] / scale) + 1]
        return np.asarray(Image.fromarray(patch).resize(size, Image.Resampling.BILINEAR))

    def compressed(self, ink: Ink) -> Ink:
        """Through JPEG, as ink of some contrast on a ground of some brightness."""
        contrast = self.random.uniform(60, 255)
        ground = self.random.uniform(0, 255 - contrast)
        file = io.BytesIO()
        grey = Image.fromarray((ground + contrast * ink).clip(0, 255).astype(np.uint8))
        grey.save(file, "JPEG", quality=self.random.randint(25, 92))
        return (np.asarray(Image.open(file, formats=["JPEG"]), dtype=np.float32) - ground) / contrast
