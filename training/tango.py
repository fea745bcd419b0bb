"""Tango boards, and the other puzzles with its rules."""

import random

import icons
from board import Board, area, middle, side_middle
from icons import Icon
from labels import UNKNOWN, Content, Kind, Line
from pen import BLACK, RED, WHITE, against, around, chance, grown, hue, mix, scale, vivid

# The share of boards with a mistake.
STRIPED = 0.35


def symbols(board: Board) -> tuple[Icon, Icon, bool]:
    """A sun, a moon, and whether anybody could tell which is which."""
    assets, what = board.assets, random.random()
    size = random.uniform(0.38, 0.62) if chance(0.6) else scale(0.15, 0.9)
    warm = hue(random.uniform(0.6, 1), random.uniform(0.85, 1), random.uniform(0.06, 0.15))
    cool = hue(random.uniform(0.2, 0.85), random.uniform(0.6, 1), random.uniform(0.53, 0.72))
    if what < 0.44:
        if chance(0.25):
            warm, cool = (board.ink, board.ink) if chance(0.4) else (vivid(), vivid())
        is_hollow = chance(0.08)
        moon = icons.shape(board, icons.crescent(), size * random.uniform(0.8, 1.05), cool, is_hollow)
        return icons.shape(board, icons.sun(), size, warm, is_hollow), moon, True
    if what < 0.52:
        return (
            icons.picture(board, random.choice(assets.suns), size),
            icons.picture(board, random.choice(assets.moons), size),
            True,
        )
    if what < 0.6:
        moon = icons.shape(board, icons.crescent(), size, cool)
        return icons.picture(board, random.choice(assets.emoji), size), moon, False
    if what < 0.78:
        first, second = sorted(random.sample(assets.emoji, 2), key=lambda sprite: -sprite.warmth)
        return icons.picture(board, first, size), icons.picture(board, second, size), first.warmth - second.warmth > 40
    if what < 0.86:
        paths = [
            random.choice([icons.disc(), icons.star(random.randint(3, 9), random.uniform(0.5, 0.8))]) for _ in range(2)
        ]
        return icons.shape(board, paths[0], size, warm), icons.shape(board, paths[1], size, cool), True
    if what < 0.95:
        sun_sign, moon_sign = list(random.choice(["10", "10", "XO", "☀☾", "☼☽", "○●", "☀●", "☼●"]))
        return (
            icons.glyph(board, sun_sign, min(size, 0.65), board.ink),
            icons.glyph(board, moon_sign, min(size, 0.65), board.ink),
            sun_sign in "☀☼",
        )
    board.fill = mix(BLACK, WHITE, random.uniform(0.4, 0.7))
    board.rule = against(board.fill, 25, 90, 0)
    return (
        icons.block(board, mix(WHITE, BLACK, scale(0.02, 0.15))),
        icons.block(board, mix(BLACK, WHITE, scale(0.02, 0.2))),
        False,
    )


def paint(board: Board) -> Kind:
    pen = board.pen
    if chance(0.5):
        board.rule, board.dash = against(board.fill, 8, 45), 0
    sun, moon, are_named = symbols(board)
    givens, shade = board.some(random.uniform(0.04, 0.35)), board.rule if chance(0.15) else against(board.fill, 5, 60)
    is_shaded = chance(0.7) and max(abs(a - b) for a, b in zip(shade, board.fill)) < 80
    fills = {cell: shade for cell in givens if is_shaded}
    board.hover(fills)
    board.draw_plain(fills)
    outline, width = mix(shade, board.ink, random.uniform(0.1, 0.4)), scale(0.015, 0.05)
    for cell in fills if chance(0.15) else []:
        pen.box(grown(area(cell), -(width + board.gap) / 2), outline, 0, width)
    is_striped, are_stripes_on_top = chance(STRIPED), chance(0.4)
    if is_striped and not are_stripes_on_top:
        draw_stripes(board)
    dx, dy, glow = random.gauss(0, 0.015), random.gauss(0, 0.025), chance(0.06)
    for cell in sorted({*givens, *board.some(random.choice([0, 0, 0.2, 0.6, 1]))}):
        (x, y), is_sun = middle(cell), chance(0.5)
        if glow:
            pen.disc(x, y, random.uniform(0.25, 0.42), (255, 200, 90), alpha=0.25 * is_sun)
            pen.polygon(
                [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x - 0.5, y + 0.5)], shade, alpha=random.choice([0, 0.7])
            )
        (sun if is_sun else moon)(x + dx, y + dy)
        board.label(cell, content=Content.ICON, look=is_sun, sun=is_sun if are_named else UNKNOWN)
        board.clues.append((x, y))
    if chance(0.9 if are_named else 0.5):
        draw_signs(board)
    if is_striped and are_stripes_on_top:
        draw_stripes(board)
    board.select(0.08)
    return Kind.TANGO


def draw_stripes(board: Board) -> None:
    """The cells of a mistake."""
    style, row = (scale(0.12, 0.5), scale(0.12, 0.5), random.uniform(0.2, 0.7)), random.randrange(3)
    inset = random.choice([0, board.rule_width])
    for cell in [cell for cell in board.cells if cell[0] % 3 == row] if chance(0.5) else board.some(0.25):
        if style[0] < 0.43:
            board.pen.stripes(grown(area(cell), -board.gap / 2 - inset), RED, *style)
        else:
            board.pen.box(area(cell), RED, alpha=0.2)


def draw_signs(board: Board) -> None:
    pen, size = board.pen, board.legible(random.uniform(0.1, 0.17) if chance(0.55) else scale(0.07, 0.27), 3.8)
    backing = random.choice([None, board.fill, board.fill, board.fill, against(board.fill, 8, 200)])
    ink = against(backing or board.fill, 70, 255, 0.5)
    plate, radius, has_outline = min(size * random.uniform(1.2, 2.8), 0.4), random.choice([0, 0.05, 0.3]), chance(0.25)
    if chance(0.3):
        backing = random.choice([board.fill, board.fill, mix(board.fill, WHITE, 0.7)])
        ink = against(backing, 120, 255)
        plate, has_outline, size = random.uniform(0.18, 0.3), True, board.legible(random.uniform(0.055, 0.11), 3)
        radius = random.choice([0, random.uniform(0.03, 0.08), 0.3])
    cross, level = icons.cross(board, size, ink), icons.equals(board, size, ink, False)
    upright = icons.equals(board, size, ink, True) if chance(0.1) else level
    dx, dy, share = random.gauss(0, 0.02), random.gauss(0, 0.025), random.uniform(0.05, 0.45)
    strays = 0.6 * chance(0.1)
    for side in [side for side in board.sides if chance(share * (0.4 if strays else 1))]:
        (x, y), is_equal, is_stray = side_middle(side), chance(0.5), chance(strays)
        if is_stray:
            x, y = (at + random.choice([-1, 1]) * random.uniform(0.2, 0.5) for at in (x, y))
        if backing:
            pen.box(around(x + dx, y + dy, plate), backing, radius)
            if has_outline:
                pen.box(around(x + dx, y + dy, max(plate, 1.9 * size)), ink, radius, 0.014)
        ((level if side[0][0] == side[1][0] else upright) if is_equal else cross)(x + dx, y + dy)
        board.label_side(side, UNKNOWN if is_stray else Line.EQUAL if is_equal else Line.CROSS)
        board.clues.append((x, y))
        # A sign that is on no side belongs to one that cannot be told.
        if is_stray and (int(y // 1), int(x // 1)) in board.cells:
            board.label((int(y), int(x)), foreign=1, content=UNKNOWN)
