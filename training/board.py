"""What every painted board has: a page, cells, lines, a frame, and its labels."""

import random
import string
from typing import TypeAlias

import numpy as np
import skia

from assets import Assets, Face
from labels import CHARACTERS, COLUMNS, UNKNOWN, Content, Line
from pen import BLACK, WHITE, Box, Colour, Pen, Point, against, around, chance, ground, grown, luma, mix, scale, vivid

Cell: TypeAlias = tuple[int, int]
# A cell, and its neighbour to the right or below.
Side: TypeAlias = tuple[Cell, Cell]


def middle(cell: Cell) -> Point:
    return (cell[1] + 0.5, cell[0] + 0.5)


def area(cell: Cell) -> Box:
    return around(*middle(cell), 1)


def ends(side: Side) -> tuple[Point, Point]:
    (row, col), (next_row, next_col) = side
    return (next_col, next_row), (col + 1, row + 1)


def side_middle(side: Side) -> Point:
    (a, b), (c, d) = ends(side)
    return ((a + c) / 2, (b + d) / 2)


def words(count: int) -> str:
    letters = string.ascii_lowercase * 3 + string.ascii_uppercase + string.digits
    return " ".join("".join(random.choices(letters, k=random.randint(2, 8))) for _ in range(count))


class Board:
    """A random look. A game changes what it must, and then calls `draw_page`, `draw_cells` and `draw_lines`."""

    def __init__(self, pen: Pen, assets: Assets, size: int, is_paper: bool) -> None:
        self.pen, self.assets, self.size, self.is_paper = pen, assets, size, is_paper
        self.cells = [(row, col) for row in range(size) for col in range(size)]
        self.sides = [(cell, other) for cell in self.cells for other in self.neighbours(cell) if other > cell]
        self.labels = np.full((size, size, len(COLUMNS)), UNKNOWN, np.int8)
        for name in ("foreign", "content", "taken"):
            self.labels[..., COLUMNS[name]] = 0
        self.labels[:, :-1, COLUMNS["right"]] = self.labels[:-1, :, COLUMNS["down"]] = Line.PLAIN
        # Where the clues are, for a pointer or a patch to be put on.
        self.clues: list[Point] = []
        # The cells that are not plain, once they are drawn.
        self.fills: dict[Cell, Colour] = {}
        # With fewer pixels a cell than this, the finest detail cannot be read.
        self.least_pitch = 10.0

        is_dark = not is_paper and chance(0.3)
        self.fill = ground(is_dark)
        self.card = (
            self.fill if is_paper or chance(0.55) else against(self.fill, 3, 50) if chance(0.7) else ground(chance(0.5))
        )
        self.page = self.card if is_paper or chance(0.4) else ground(is_dark != chance(0.25))
        self.family = random.choice(assets.families)
        self.face = random.choice(self.family)
        self.ink = against(self.fill, 130, 255) if chance(0.8) else against(self.fill, 55, 130, 0.6)
        self.gap = scale(0.025, 0.2) if not is_paper and chance(0.22) else 0.0
        if self.gap and abs(luma(self.card) - luma(self.fill)) < 6:
            self.card = against(self.fill, 6, 120)
        self.rule = against(self.fill, 40, 255) if is_paper else against(self.fill, 7, 255, 0.15)
        self.rule_width = pen.pixel if chance(0.45) else scale(0.008, 0.05)
        self.dash = scale(0.03, 0.16) if not is_paper and chance(0.05) else 0.0
        self.has_lines = not self.gap
        self.frame = self.rule if chance(0.5) else against(self.fill, 25, 255)
        self.frame_width = random.choice([0, self.rule_width, self.rule_width, scale(0.02, 0.14), scale(0.03, 0.1)])
        self.radius = scale(0.04, 0.45) if not is_paper and chance(0.5) else 0.0

    def neighbours(self, cell: Cell) -> list[Cell]:
        row, col = cell
        near = [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]
        return [(row, col) for row, col in near if 0 <= row < self.size and 0 <= col < self.size]

    def label(self, cell: Cell, **answers: int) -> None:
        for name, answer in answers.items():
            self.labels[cell][COLUMNS[name]] = answer

    def label_side(self, side: Side, line: int) -> None:
        first, second = sorted(side)
        self.label(first, **{"right" if first[0] == second[0] else "down": line})

    def label_text(self, cell: Cell, text: str) -> None:
        units = (CHARACTERS + text[-1].upper()).index(text[-1].upper())
        self.label(cell, content=Content.PRINT, tens=int(text[:-1] or 0), units=units)
        self.clues.append(middle(cell))

    def legible(self, size: float, pixels: float) -> float:
        """The size of a detail that needs this many pixels, made larger if it would have fewer."""
        size = max(size, pixels * self.pen.pixel)
        self.least_pitch = max(self.least_pitch, pixels / size)
        return size

    def some(self, share: float) -> list[Cell]:
        return [cell for cell in self.cells if chance(share)]

    def regions(self, count: int) -> dict[Cell, int]:
        """Connected areas of unequal size."""
        regions = {cell: nth for nth, cell in enumerate(random.sample(self.cells, min(count, len(self.cells))))}
        frontier, depth_first = list(regions), random.random()
        while frontier:
            cell = frontier[-1] if chance(depth_first) else random.choice(frontier)
            free = [other for other in self.neighbours(cell) if other not in regions]
            if free:
                frontier.append(random.choice(free))
                regions[frontier[-1]] = regions[cell]
            else:
                frontier.remove(cell)
        return regions

    def any_face(self) -> Face:
        return random.choice(random.choice(self.assets.families))

    def draw_page(self) -> None:
        pen, whole = self.pen, (0, 0, self.size, self.size)
        pen.box(grown(whole, 30), self.page)
        if chance(0.03):
            pen.stripes(grown(whole, 2), against(self.page, 10, 80), scale(0.2, 0.6), 0.6, 1, random.choice([-1, 0, 1]))
        card, radius = grown(whole, self.gap / 2 + scale(0.03, 2)), random.choice([0, scale(0.05, 0.5)])
        if chance(0.1):
            pen.shadow(card, BLACK, radius, scale(0.03, 0.2), random.uniform(0.1, 0.5))
        pen.box(card, self.card, radius)
        if chance(0.2):
            pen.box(card, against(self.card, 10, 200), radius, scale(0.01, 0.06))
        for edge in range(4):
            if chance(0.55 if edge < 2 or self.is_paper else 0.2):
                self.draw_beside(edge)

    def draw_beside(self, edge: int) -> None:
        """Buttons, a number pad, print or another board, beyond the bottom, top, right or left edge."""
        pen, size = self.pen, self.size
        away = self.frame_width + scale(0.1, 0.9)

        def place(start: float, end: float, near: float, far: float) -> Box:
            low, high = (size + near, size + far) if edge % 2 == 0 else (-far, -near)
            return (start, low, end, high) if edge < 2 else (low, start, high, end)

        ink, face, what = against(self.card, 50, 255), self.any_face(), random.random()
        if what < 0.12:
            for row, col in [(row, col) for row in range(2) for col in range(size)]:
                cell = place(col, col + 1, away + 0.1 + row, away + 1.1 + row)
                pen.box(grown(cell, -self.gap / 2), self.fill if chance(0.7) else vivid())
                pen.box(cell, self.rule, 0, self.rule_width)
            pen.box(place(0, size, away + 0.1, away + 5), self.frame, self.radius, self.frame_width or self.rule_width)
        elif what < 0.55 and not self.is_paper:
            count, height = random.choice([1, 2, 2, 3, 4, size, size, size + 1]), random.uniform(0.5, 1.1)
            gap, radius, fill = (
                scale(0.03, 0.2),
                scale(0.02, 0.5),
                random.choice([self.fill, self.card, against(self.card, 8, 200)]),
            )
            outline = random.choice([0, scale(0.01, 0.04)])
            for nth in range(count):
                button = place(nth * size / count + gap, (nth + 1) * size / count - gap, away, away + height)
                pen.box(button, fill, radius)
                if outline:
                    pen.box(button, ink, radius, outline)
                label = str(nth + 1) if count > 3 or edge > 1 else words(1)
                centre = (button[0] + button[2]) / 2, (button[1] + button[3]) / 2
                pen.text(*centre, label, face, height * (0.45 if count > 3 else 0.27), against(fill, 90, 255, 0))
        elif what < 0.68:
            height = scale(0.15, 0.5)
            for nth in range(size):
                left, top, right, bottom = place(nth, nth + 1, away, away + height)
                pen.text(
                    (left + right) / 2,
                    (top + bottom) / 2,
                    str(nth + 1) if edge % 2 else chr(65 + nth),
                    face,
                    height,
                    ink,
                )
        elif what < 0.93:
            height = scale(0.13, 0.6)
            box = place(-2, size + 2, away, away + 3)
            pen.canvas.save()
            pen.canvas.clipRect(skia.Rect(*box))
            for nth in range(random.randint(1, 4) if edge < 2 else min(25, int(size / height / 1.8))):
                y = box[3] - height * (1.8 * nth + 0.6) if edge == 1 else box[1] + height * (1.8 * nth + 0.6)
                pen.text(
                    (box[0] + box[2]) / 2 + random.uniform(-1, 1), y, words(random.randint(1, 7)), face, height, ink
                )
            pen.canvas.restore()
        else:
            pen.box(place(-3, size + 3, away, away + scale(0.03, 3)), against(self.card, 15, 255))

    def draw_cells(self, fills: dict[Cell, Colour]) -> None:
        """The cells that `fills` does not name are plain."""
        pen, whole, self.fills = self.pen, skia.Rect(0, 0, self.size, self.size), fills
        if not self.gap:
            pen.canvas.save()
            pen.canvas.clipRRect(skia.RRect.MakeRectXY(whole, self.radius, self.radius), True)
            pen.box((0, 0, self.size, self.size), self.fill)
            for cell, fill in fills.items():
                pen.box(grown(area(cell), 0 if pen.is_crisp else pen.pixel / 2), fill)
            pen.canvas.restore()
            return
        radius, outline, relief = random.choice([0, scale(0.03, 0.25), scale(0.08, 0.25)]), chance(0.3), chance(0.25)
        for cell in self.cells:
            tile, fill = grown(area(cell), -self.gap / 2), fills.get(cell, self.fill)
            if relief:
                pen.box((tile[0], tile[1] + 0.04, tile[2], tile[3] + 0.04), BLACK, radius, alpha=0.12)
            pen.box(tile, fill, radius)
            if outline:
                pen.box(tile, self.rule, radius, min(self.rule_width, 0.025))

    def draw_lines(self) -> None:
        for line in range(1, self.size if self.has_lines else 0):
            self.pen.line((line, 0), (line, self.size), self.rule, self.rule_width, dash=self.dash)
            self.pen.line((0, line), (self.size, line), self.rule, self.rule_width, dash=self.dash)

    def draw_frame(self) -> None:
        if self.frame_width and (not self.gap or chance(0.3)):
            outside = self.gap + self.frame_width * random.choice([0, 0.3, 0.5])
            self.pen.box(grown((0, 0, self.size, self.size), outside), self.frame, self.radius, self.frame_width)

    def draw_plain(self, fills: dict[Cell, Colour]) -> None:
        self.draw_page()
        self.draw_cells(fills)
        self.draw_lines()
        self.draw_frame()

    def draw_heavy(self, sides: list[Side], colour: Colour, width: float, cap: int = 2) -> None:
        for side in sides:
            self.pen.line(*ends(side), colour, width, cap)
            self.label_side(side, Line.HEAVY)

    def hover(self, fills: dict[Cell, Colour]) -> None:
        """Tints the cell that a pointer may be on."""
        if chance(0.35):
            cell = random.choice(self.cells)
            fills[cell] = mix(
                fills.get(cell, self.fill), random.choice([BLACK, WHITE, (128, 128, 128), vivid()]), scale(0.04, 0.25)
            )

    def select(self, probability: float) -> None:
        """Outlines the cell that has the focus."""
        if chance(probability):
            width = scale(0.025, 0.09)
            box = grown(area(random.choice(self.cells)), -width * random.uniform(0, 0.8))
            colour = vivid() if chance(0.8) else self.ink
            self.pen.box(box, colour, alpha=random.choice([0, 0, 0.08]))
            self.pen.box(box, colour, random.choice([0, 0.08]), width)
