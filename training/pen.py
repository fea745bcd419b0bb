"""Random choices, colours, and drawing in units of one cell."""

import colorsys
import math
import random
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

import skia

from assets import Face, Sprite

Colour: TypeAlias = tuple[float, float, float]
Point: TypeAlias = tuple[float, float]
# Left, top, right and bottom.
Box: TypeAlias = tuple[float, float, float, float]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
RED: Colour = (210, 25, 35)
SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kLinear)


def chance(probability: float) -> bool:
    return random.random() < probability


def scale(low: float, high: float) -> float:
    """A number between two, as likely to be doubled as halved."""
    return math.exp(random.uniform(math.log(low), math.log(high)))


def luma(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share)


def hue(saturation: float, value: float, angle: float | None = None) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(random.random() if angle is None else angle % 1, saturation, value)
    return (255 * red, 255 * green, 255 * blue)


def vivid() -> Colour:
    return hue(random.uniform(0.35, 1), random.uniform(0.5, 1))


def ground(is_dark: bool) -> Colour:
    """The colour of a page or a plain cell."""
    if chance(0.1):
        return hue(random.uniform(0, 0.6), random.uniform(0.2, 0.5) if is_dark else random.uniform(0.55, 1))
    if is_dark:
        return hue(scale(0.03, 0.6), random.uniform(0, 0.26))
    return WHITE if chance(0.35) else hue(scale(0.005, 0.15), 1 - scale(0.005, 0.15))


def against(base: Colour, least: float, most: float, tint: float = 0.3) -> Colour:
    """A colour that is between `least` and `most` grey levels from `base`, and with chance `tint` of another hue."""
    step, level = scale(least, most), luma(base)
    is_darker = level > 255 - step or (level > step and chance(level / 255 + (0.25 if level > 128 else -0.25)))
    is_darker = level > 128 if max(level, 255 - level) < step else is_darker
    goal = min(max(level - step if is_darker else level + step, 0), 255)
    start = mix(base, vivid(), min(1, step / 60) * random.random() ** 0.5) if chance(tint) else base
    end = BLACK if luma(start) > goal else WHITE
    return mix(start, end, (goal - luma(start)) / (luma(end) - luma(start) or 1))


def around(x: float, y: float, width: float, height: float | None = None) -> Box:
    height = width if height is None else height
    return (x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def grown(box: Box, by: float) -> Box:
    return (box[0] - by, box[1] - by, box[2] + by, box[3] + by)


def packed(colour: Colour, alpha: float = 1) -> int:
    return int(255 * alpha) << 24 | int(colour[0]) << 16 | int(colour[1]) << 8 | int(colour[2])


class Pen:
    """A width of 0 fills a shape, and any other outlines it."""

    def __init__(self, canvas: skia.Canvas, pitch: float) -> None:
        self.canvas = canvas
        self.pixel = 1 / pitch
        # A browser puts the edges of boxes on whole pixels.
        self.is_crisp = chance(0.5)
        # Many newspapers and apps have a 4 with an open top, and few free fonts do. This is where its two upper ends lie.
        self.open_four = (random.uniform(-0.12, 0.1), random.uniform(-0.3, 0.02)) if chance(0.3) else None

    def paint(self, colour: Colour, width: float = 0, alpha: float = 1) -> skia.Paint:
        paint = skia.Paint()
        paint.setAntiAlias(True)
        paint.setColor(packed(colour, alpha))
        if width:
            paint.setStyle(skia.Paint.kStroke_Style)
            paint.setStrokeWidth(width)
        return paint

    def box(
        self, box: Box, colour: Colour, radius: float = 0, width: float = 0, alpha: float = 1, dash: float = 0
    ) -> None:
        paint = self.paint(colour, width, alpha)
        paint.setAntiAlias(radius > 0 or 0 < width < self.pixel or not self.is_crisp)
        if dash:
            paint.setPathEffect(skia.DashPathEffect.Make([dash, 0.7 * dash], 0))
        self.canvas.drawRoundRect(skia.Rect(*box), radius, radius, paint)

    def shadow(self, box: Box, colour: Colour, radius: float, blur: float, alpha: float) -> None:
        paint = self.paint(colour, 0, alpha)
        paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, blur))
        self.canvas.drawRoundRect(skia.Rect(*box).makeOffset(0, blur / 2), radius, radius, paint)

    def disc(self, x: float, y: float, radius: float, colour: Colour, width: float = 0, alpha: float = 1) -> None:
        self.canvas.drawCircle(x, y, radius, self.paint(colour, width, alpha))

    def line(
        self, a: Point, b: Point, colour: Colour, width: float, cap: int = 0, alpha: float = 1, dash: float = 0
    ) -> None:
        """`cap` is 0 for a butt, 1 for a round end and 2 for a square one."""
        paint = self.paint(colour, width, alpha)
        paint.setStrokeCap(skia.Paint.Cap(cap))
        is_level = a[0] == b[0] or a[1] == b[1]
        paint.setAntiAlias(not (self.is_crisp and is_level and cap != 1 and width >= self.pixel))
        if dash:
            paint.setPathEffect(skia.DashPathEffect.Make([dash, 0.7 * dash], 0))
        self.canvas.drawLine(*a, *b, paint)

    def polygon(self, points: Iterable[Point], colour: Colour, width: float = 0, alpha: float = 1) -> None:
        self.canvas.drawPath(
            skia.Path.Polygon([skia.Point(*point) for point in points], True), self.paint(colour, width, alpha)
        )

    def curve(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        path = skia.Path().moveTo(*points[0])
        for (x, y), (next_x, next_y) in pairwise(points[1:]):
            path.quadTo(x, y, (x + next_x) / 2, (y + next_y) / 2)
        self.canvas.drawPath(path.lineTo(*points[-1]), self.paint(colour, width))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        face: Face,
        height: float,
        colour: Colour,
        bold: float = 0,
        stretch: float = 1,
    ) -> None:
        """Centred on a point. `bold` thickens the strokes by that share of the height."""
        if text == "4" and self.open_four:
            (top, stem), half = self.open_four, random.uniform(0.27, 0.33)
            strokes = [[(top, -0.46), (-half, 0.2), (half + 0.03, 0.2)], [(half - 0.14, stem), (half - 0.14, 0.46)]]
            for a, b in (pair for stroke in strokes for pair in pairwise(stroke)):
                start, end = ((x + u * height * stretch, y + v * height) for u, v in (a, b))
                self.line(start, end, colour, (random.uniform(0.1, 0.16) + bold) * height, 1)
            return
        size = height / face.height
        font = skia.Font(face.typeface, size, stretch, 0)
        font.setSubpixel(True)
        font.setLinearMetrics(True)
        font.setHinting(skia.FontHinting.kNone)
        paint = self.paint(colour, bold * height)
        if bold:
            paint.setStyle(skia.Paint.kStrokeAndFill_Style)
        self.canvas.drawString(text, x - font.measureText(text) / 2, y + face.middle * size, font, paint)

    def sprite(self, x: float, y: float, sprite: Sprite, size: float) -> None:
        width, height = sprite.image.width(), sprite.image.height()
        factor = size / max(width, height)
        self.canvas.drawImageRect(sprite.image, skia.Rect(*around(x, y, width * factor, height * factor)), SMOOTH)

    def stripes(
        self, box: Box, colour: Colour, period: float, share: float, alpha: float, slope: float | None = -1
    ) -> None:
        """`slope` is how far they go to the right for each cell down. Without one they are level."""
        left, top, right, bottom = box
        self.canvas.save()
        self.canvas.clipRect(skia.Rect(*box))
        height = bottom - top
        for step in range(int(-height / period) - 1, int((right - left + height) / period) + 2):
            x = left + step * period
            y = top + step * period
            ends = ((left, y), (right, y)) if slope is None else ((x, top), (x + slope * height, bottom))
            self.line(*ends, colour, share * period * 0.7, 2, alpha)
        self.canvas.restore()
