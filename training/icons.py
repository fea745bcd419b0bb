"""Random icons. Each is a function that draws it around a point."""

import math
import random
from collections.abc import Callable
from typing import TypeAlias

import skia

from assets import Sprite
from board import Board
from labels import Content
from pen import BLACK, WHITE, Colour, against, around, chance, mix, scale

Icon: TypeAlias = Callable[[float, float], None]


def picture(board: Board, sprite: Sprite, size: float) -> Icon:
    return lambda x, y: board.pen.sprite(x, y, sprite, size)


def glyph(board: Board, text: str, size: float, colour: Colour) -> Icon:
    face = board.face if text.isascii() else board.assets.symbols
    return lambda x, y: board.pen.text(x, y, text, face, size, colour)


def shape(board: Board, path: skia.Path, size: float, colour: Colour, is_hollow: bool = False) -> Icon:
    """`path` spans -1 to 1."""
    pen = board.pen
    fill = pen.paint(colour, scale(0.1, 0.25) if is_hollow else 0)
    rim = pen.paint(mix(colour, random.choice([BLACK, BLACK, WHITE]), random.uniform(0.2, 0.7)), scale(0.06, 0.2))
    has_rim = not is_hollow and chance(0.5)

    def draw(x: float, y: float) -> None:
        pen.canvas.save()
        pen.canvas.translate(x, y)
        pen.canvas.scale(size / 2, size / 2)
        pen.canvas.drawPath(path, fill)
        if has_rim:
            pen.canvas.drawPath(path, rim)
        pen.canvas.restore()

    return draw


def outline(points: list[tuple[float, float]]) -> skia.Path:
    return skia.Path.Polygon([skia.Point(*point) for point in points], True)


def disc() -> skia.Path:
    return skia.Path.Circle(0, 0, 1)


def star(points: int, inner: float) -> skia.Path:
    reach = [(nth * math.pi / points, inner if nth % 2 else 1) for nth in range(2 * points)]
    return outline([(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in reach])


def sun() -> skia.Path:
    if chance(0.6):
        return disc()
    if chance(0.4):
        return star(random.randint(8, 12), random.uniform(0.5, 0.75))
    path, width = skia.Path.Circle(0, 0, random.uniform(0.25, 0.5)), random.uniform(0.05, 0.1)
    for nth in range(8):
        path.addPath(skia.Path.Rect(skia.Rect(-width, 0.6, width, 1)), skia.Matrix.RotateDeg(45 * nth))
    return path


def crescent() -> skia.Path:
    angle, away = random.choice([-2.4, -2.4, -0.7, random.uniform(0, 6.3)]), random.uniform(0.45, 0.9)
    bite = skia.Path.Circle(away * math.cos(angle), away * math.sin(angle), random.uniform(0.75, 0.95))
    return skia.Op(disc(), bite, skia.kDifference_PathOp)


def crown() -> skia.Path:
    tips, valley, foot, top = (
        random.choice([3, 3, 3, 4, 5]),
        random.uniform(-0.3, 0.25),
        random.uniform(0.6, 1),
        random.uniform(0.6, 0.95),
    )
    droop, base = random.uniform(0, 0.45), random.uniform(0.4, 0.8)
    places = [nth / (tips - 1) - 1 for nth in range(2 * tips - 1)]
    points = [(x, valley if nth % 2 else droop * abs(x) - top) for nth, x in enumerate(places)]
    path = outline([*points, (foot, base), (-foot, base)])
    if chance(0.6):
        path.addRect(skia.Rect(-foot, base + 0.12, foot, base + 0.32))
    for x, y in points[::2] if chance(0.5) else []:
        path.addCircle(x, y, 0.14)
    return path


def queen(board: Board, colour: Colour) -> tuple[Icon, Content]:
    """A crown or, on some sites, a star or any other picture."""
    size, what = random.uniform(0.3, 0.86), random.random()
    if what < 0.6:
        return shape(board, crown(), size, colour, chance(0.3)), Content.CROWN
    if what < 0.72:
        return glyph(board, random.choice("♛♛♕♕♚"), size, colour), Content.CROWN
    if what < 0.8:
        return picture(board, board.assets.crown, size), Content.CROWN
    if what < 0.92:
        path = star(5, random.uniform(0.38, 0.5)) if chance(0.8) else disc()
        return shape(board, path, size, colour, chance(0.15)), Content.ICON
    return picture(board, random.choice(board.assets.emoji), size), Content.ICON


def cross(board: Board, size: float, colour: Colour) -> Icon:
    reach, width, cap = size / 2, max(size * scale(0.07, 0.25), 0.016), random.randrange(2)

    def draw(x: float, y: float) -> None:
        board.pen.line((x - reach, y - reach), (x + reach, y + reach), colour, width, cap)
        board.pen.line((x - reach, y + reach), (x + reach, y - reach), colour, width, cap)

    return draw if chance(0.7) else glyph(board, random.choice("xX×✕✖"), size * 1.2, colour)


def equals(board: Board, size: float, colour: Colour, is_upright: bool) -> Icon:
    reach, apart = size * random.uniform(0.45, 0.68), size * random.uniform(0.14, 0.36)
    width = max(apart * random.uniform(0.4, 0.9), 0.014)

    def draw(x: float, y: float) -> None:
        for shift in (-apart, apart):
            line = (
                ((x + shift, y - reach), (x + shift, y + reach))
                if is_upright
                else ((x - reach, y + shift), (x + reach, y + shift))
            )
            board.pen.line(*line, colour, width)

    return draw if is_upright or chance(0.7) else glyph(board, "=", size * 1.4, colour)


def block(board: Board, colour: Colour) -> Icon:
    """A symbol that is the colour of its whole cell."""
    relief, inset, width = against(colour, 12, 50, 0), random.uniform(0.55, 0.75), scale(0.02, 0.06)

    def draw(x: float, y: float) -> None:
        board.pen.box(around(x, y, 0.96 - board.gap), colour)
        board.pen.box(around(x, y, inset), relief, 0, width)

    return draw
