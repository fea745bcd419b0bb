"""Sudoku on screens and on paper, and the variants that look like it."""

import math
import random
from dataclasses import dataclass, replace

from assets import Face
from board import Board, Cell, area, ends, middle
from labels import UNKNOWN, Content, Kind, Line
from pen import RED, WHITE, Colour, against, chance, grown, hue, luma, mix, scale, vivid

BOXES = {4: [(2, 2)], 6: [(2, 3), (2, 3), (3, 2)], 8: [(2, 4), (4, 2)], 9: [(3, 3)], 12: [(3, 4), (4, 3)], 16: [(4, 4)]}
# How a pen may go for each digit: pairs of figures for x and y, from 0 to 9.
STROKES = {
    "1": ["50 55 59", "23 60 60 55 59"],
    "2": ["12 30 80 83 19 19 99", "22 50 82 47 09 17 59 98"],
    "3": ["11 60 92 34 34 95 88 39 08"],
    "4": ["30 15 15 95 95 72 72 79", "69 60 60 06 06 96"],
    "5": ["80 20 20 14 14 73 97 59 08"],
    "6": ["70 22 07 49 98 74 16"],
    "7": ["10 90 90 54 39", "10 80 80 49 49 65 65 25 95"],
    "8": ["71 30 02 97 59 07 82 60"],
    "9": ["81 30 03 45 81 81 79", "81 30 03 45 82 88 29"],
}


@dataclass(frozen=True)
class Style:
    face: Face
    height: float
    colour: Colour
    bold: float
    # The same for two styles that nobody could tell apart.
    look: int


def paint(board: Board) -> Kind:
    size = board.size
    high, wide = random.choice(BOXES[size])
    kind = random.choices([Kind.SUDOKU, Kind.JIGSAW, Kind.KILLER, Kind.DIAGONAL], [84, 6, 4, 6])[0]
    boxes = {(row, col): row // high * size + col // wide for row, col in board.cells}
    if kind == Kind.JIGSAW:
        boxes = board.regions(size) if chance(0.6) else bent(board, boxes)
    givens = set(board.some(random.uniform(0.2, 0.5) * (random.choice([0, 0.3, 1]) if kind == Kind.KILLER else 1)))
    is_shaded, is_chequered = not board.is_paper and chance(0.2), kind == Kind.SUDOKU and chance(0.12)
    shade = against(board.fill, 8, 55)
    fills = {
        cell: shade
        for cell in board.cells
        if (cell in givens if is_shaded else is_chequered and (cell[0] // high + cell[1] // wide) % 2)
    }
    diagonals = [cell for cell in board.cells if cell[0] == cell[1] or sum(cell) == size - 1]
    draws_diagonals = kind == Kind.DIAGONAL and (is_shaded or chance(0.5))
    if not board.is_paper and (kind != Kind.DIAGONAL or draws_diagonals):
        highlight(board, boxes, fills)
    if kind == Kind.DIAGONAL and not draws_diagonals:
        fills |= dict.fromkeys(diagonals, against(board.fill, 14, 60, 0.6))

    border = board.ink if chance(0.6) else against(board.fill, 50, 255)
    if abs(luma(border) - luma(board.fill)) < abs(luma(board.rule) - luma(board.fill)):
        board.rule, border = border, board.rule
    is_darker = abs(luma(border) - luma(board.fill)) > 1.8 * abs(luma(board.rule) - luma(board.fill))
    width = min(board.rule_width * random.uniform(1 if is_darker else 1.8, 3.5), 0.13)
    if board.gap:
        board.gap = min(board.gap, 0.1)
        border, width = random.choice([(border, board.gap), (board.card, 2.3 * board.gap)])
    has_boxes = kind == Kind.JIGSAW or chance(0.35 if is_chequered and not is_shaded else 0.94)
    if chance(0.7):
        board.frame, board.frame_width = border, width * random.uniform(1, 1.5)
    board.radius = min(board.radius, 0.2)
    board.draw_plain(fills)
    borders = [side for side in board.sides if boxes[side[0]] != boxes[side[1]]]
    for side in borders:
        board.label_side(side, Line.HEAVY if is_chequered and not is_shaded else Line.PLAIN)
    if has_boxes:
        board.draw_heavy(borders, border, width)
    if draws_diagonals:
        colour, line_width, dash = against(board.fill, 35, 200, 0.5), scale(0.015, 0.06), random.choice([0, 0, 0.1])
        for line in [((0, 0), (size, size)), ((0, size), (size, 0))][: random.choice([1, 2, 2, 2])]:
            board.pen.line(*line, colour, line_width, dash=dash)
    if kind == Kind.KILLER:
        draw_cages(board)
    draw_digits(board, givens, fills, is_shaded)
    board.select(0 if board.is_paper else 0.3)
    return kind


def bent(board: Board, boxes: dict[Cell, int]) -> dict[Cell, int]:
    """The boxes, with a few cells given to their neighbours."""
    borders = [side for side in board.sides if boxes[side[0]] != boxes[side[1]]]
    moves = [random.sample(side, 2) for side in random.sample(borders, random.randint(2, board.size))]
    return boxes | {cell: boxes[other] for cell, other in moves}


def highlight(board: Board, boxes: dict[Cell, int], fills: dict[Cell, Colour]) -> None:
    chosen, colour, strength = (
        random.choice(board.cells),
        random.choice([vivid(), vivid(), board.ink]),
        scale(0.06, 0.4),
    )
    lit = [
        cell
        for cell in board.cells
        if cell[0] == chosen[0] or cell[1] == chosen[1] or strength < 0.2 and boxes[cell] == boxes[chosen]
    ]
    highlights: list[list[tuple[int, int]]] = [
        [],
        [],
        lit,
        lit,
        [cell for cell in board.cells if boxes[cell] == boxes[chosen]],
    ]
    for cell in highlights[random.randrange(len(highlights))]:
        fills[cell] = mix(fills.get(cell, board.fill), colour, strength)
    for cell in [chosen, *board.some(random.choice([0, 0.08]))] if chance(0.6) else []:
        fills[cell] = mix(board.fill, vivid() if chance(0.3) else colour, min(strength * random.uniform(1.5, 3), 0.95))
    # A house that has just been finished may flash.
    for cell in [cell for cell in board.cells if cell[0] < chosen[0]] if chance(0.06) else []:
        fills[cell] = mix(board.fill, colour, 0.45)


def draw_cages(board: Board) -> None:
    cages, inset = board.regions(len(board.cells) // 3), random.uniform(0.06, 0.12)
    dash, is_outlined = random.choice([0, 0.06, 0.1]), chance(0.85)
    for cell in board.cells if is_outlined else []:
        left, top, right, bottom = grown(area(cell), -inset)
        edges = {
            (0, -1): ((left, top), (left, bottom)),
            (0, 1): ((right, top), (right, bottom)),
            (-1, 0): ((left, top), (right, top)),
            (1, 0): ((left, bottom), (right, bottom)),
        }
        for (down, across), line in edges.items():
            if cages.get((cell[0] + down, cell[1] + across)) != cages[cell]:
                board.pen.line(*line, board.ink, 0.018, dash=dash)
    for cage in set(cages.values()):
        x, y = middle(min(cell for cell in cages if cages[cell] == cage))
        board.pen.text(x - 0.27, y - 0.3, str(random.randint(3, 30)), board.face, 0.16, board.ink)


def styles(board: Board, is_shaded: bool) -> tuple[Style, Style, Style]:
    """The givens', the player's, and a mistake's."""
    height = (
        random.uniform(0.38, 0.72)
        if board.is_paper or chance(0.5)
        else scale(0.2, 0.5)
        if chance(0.85)
        else random.uniform(0.7, 0.8)
    )
    height = board.legible(height, 7)
    given = Style(board.face, height, board.ink, random.choice([0, 0, 0, random.uniform(0, 0.06)]), 0)
    player = replace(given, look=int(is_shaded))
    if chance(0.65):
        player = replace(player, colour=against(board.fill, 70, 170, 1), look=1)
        player = (
            player if math.dist(player.colour, given.colour) > 45 else replace(player, look=1 if is_shaded else UNKNOWN)
        )
    elif chance(0.6):
        player = replace(player, colour=mix(given.colour, board.fill, random.uniform(0.25, 0.5)), look=1)
    if chance(0.4):
        player = replace(player, bold=given.bold + random.uniform(0.05, 0.09), look=1)
    elif player.look == 1 and chance(0.3):
        player = replace(player, face=random.choice(board.family), height=height * random.uniform(0.85, 1.1))
    if chance(0.5) and not board.is_paper:
        given, player = replace(player, look=0), replace(given, look=player.look)
    return given, player, replace(player, colour=mix(RED, WHITE, 0.35 * (luma(board.fill) < 110)), look=UNKNOWN)


def draw_digits(board: Board, givens: set[Cell], fills: dict[Cell, Colour], is_shaded: bool) -> None:
    pen, size = board.pen, board.size
    digits = list("123456789")[: size if chance(0.5) else 9]
    if size > 9:
        digits += random.choice(
            [list("ABCDEFG"), list("0ABCDEF"), list("0abcdefg"), [str(number) for number in range(10, 17)]]
        )
    given, player, mistake = styles(board, is_shaded)
    played, noted = (
        (random.choice([0, 0, 0, 0, 0.3, 1, 1]), 0.0)
        if board.is_paper
        else (random.choice([0, 0.05, 0.3, 0.7, 1]), random.choice([0, 0, 0.2, 0.9]))
    )
    dx, dy, stretch = random.gauss(0, 0.02), random.gauss(0, 0.035), scale(0.75, 1.2) if chance(0.3) else 1
    notes, hand, has_discs = Notes(board, given.height), Hand(board), not board.is_paper and chance(0.07)
    for cell in board.cells:
        (x, y), digit = middle(cell), random.choice(digits)
        if cell not in givens and not chance(played):
            if chance(noted):
                notes.draw(cell)
        elif cell not in givens and board.is_paper and digit in STROKES:
            hand.draw(cell, digit)
        else:
            style, fill = given if cell in givens else player, fills.get(cell, board.fill)
            if not board.is_paper and chance(0.015 if cell in givens else 0.08):
                style = replace(style, colour=mistake.colour, look=UNKNOWN)
                pen.box(grown(area(cell), -0.04 - board.gap / 2), RED, alpha=random.choice([0, 0.12, 0.25]))
            if has_discs and chance(0.3):
                fill = mix(board.fill, vivid(), random.uniform(0.2, 1))
                pen.disc(x, y, max(0.42, 0.62 * style.height), fill)
            if abs(luma(style.colour) - luma(fill)) < 40:
                style = replace(style, colour=against(fill, 130, 255, 0), look=UNKNOWN)
            wobble = 0.025 if board.is_paper else 0.006
            height = min(style.height, 0.5) if len(digit) > 1 else style.height
            pen.text(
                x + random.gauss(dx, wobble),
                y + random.gauss(dy, wobble),
                digit,
                style.face,
                height,
                style.colour,
                style.bold,
                stretch,
            )
            board.label_text(cell, digit)
            board.label(cell, look=style.look)
    for side in board.sides if chance(0.02) else []:
        (left, top), (right, bottom) = ends(side)
        for third in (1 / 3, 2 / 3):
            shift = (third, 0) if left == right else (0, third)
            pen.line(
                (left - shift[0], top - shift[1]), (right - shift[0], bottom - shift[1]), board.rule, 0.01, alpha=0.3
            )


class Notes:
    """Pencil marks: each digit in its own ninth of the cell, or all in a row."""

    def __init__(self, board: Board, digit_height: float) -> None:
        self.board, self.colour = board, against(board.fill, 50, 200, 0.5)
        self.row, self.is_lit = random.choice([None, None, None, 0, 0, -0.3]), chance(0.1)
        largest = digit_height * random.uniform(0.5, 0.62 if self.row == 0 else 0.9)
        self.height, self.step = min(random.uniform(0.12, 0.28), largest), random.uniform(0.24, 0.36)

    def draw(self, cell: Cell) -> None:
        board, (x, y) = self.board, middle(cell)
        digits = sorted(random.sample(range(9), random.choice([1, 1, 2, 2, 3, 4, 5, 7])))
        if self.row is not None:
            board.pen.text(
                x,
                y + self.row,
                "".join(str(digit + 1) for digit in digits[: int(1 / self.height)]),
                board.face,
                self.height,
                self.colour,
            )
        for digit in digits if self.row is None else []:
            place = x + (digit % 3 - 1) * self.step, y + (digit // 3 - 1) * self.step
            if self.is_lit and chance(0.3):
                board.pen.disc(*place, 0.15, vivid(), alpha=0.7)
            board.pen.text(*place, str(digit + 1), board.face, self.height, self.colour)
        board.label(cell, content=Content.NOTES)


class Hand:
    """One person's writing."""

    def __init__(self, board: Board) -> None:
        self.board, self.width, self.slant = board, scale(0.018, 0.07), random.uniform(-0.1, 0.3)
        self.colour = mix(
            board.fill, random.choice([(30, 30, 30), (30, 30, 30), hue(0.8, 0.55, 0.63)]), random.uniform(0.3, 1)
        )
        self.height, self.face = random.uniform(0.5, 0.82), random.choice(board.assets.hands) if chance(0.15) else None
        self.scrawls = chance(0.15)

    def draw(self, cell: Cell, digit: str) -> None:
        x, y = (random.gauss(value, 0.06) for value in middle(cell))
        height, aspect = self.height * random.uniform(0.8, 1.15), random.uniform(0.45, 0.8)
        if self.face:
            self.board.pen.text(x, y, digit, self.face, height, self.colour, stretch=aspect + 0.35)
        else:
            pairs = random.choice(STROKES[digit]).split()
            if self.scrawls:
                pairs = [f"{random.randrange(100):02}" for _ in range(random.randint(3, 6))]
                pairs = [pair for pair in pairs for _ in range(random.randint(1, 2))]
            moved = {
                pair: (random.gauss(int(pair[0]) / 9 - 0.5, 0.07), random.gauss(int(pair[1]) / 9 - 0.5, 0.05))
                for pair in pairs
            }
            points = [
                (x + height * (aspect * u - self.slant * v), y + height * v) for u, v in map(moved.__getitem__, pairs)
            ]
            self.board.pen.curve(points, self.colour, self.width)
        self.board.label(cell, content=Content.HANDWRITING)
