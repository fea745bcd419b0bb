"""Wend boards: a letter in every cell but the walls, and bands along the words that have been drawn."""

import random
import string
from itertools import pairwise

from board import Board, Cell, area, middle, side_middle, words
from labels import Content, Kind, Line
from pen import BLACK, WHITE, Colour, against, around, chance, ground, hue, luma, mix, scale


def walls(board: Board) -> set[Cell]:
    """A few groups, each grown from one cell."""
    chosen: set[Cell] = set()
    for _ in range(random.choice([1, 1, 2, 2, 2, 3, 3, 4, 4, 6])):
        group = [random.choice(board.cells)]
        for _ in range(random.choice([0, 0, 1, 2, 2, 3, 4, 6])):
            group.append(random.choice(board.neighbours(random.choice(group))))
        chosen |= set(group) if len(chosen) + len(group) < len(board.cells) / 2 else set()
    return chosen


def paths(board: Board, free: set[Cell]) -> list[list[Cell]]:
    found = []
    while free:
        path, length = [random.choice(sorted(free))], random.randint(2, 10)
        while len(path) < length and (onward := sorted(free.intersection(board.neighbours(path[-1])) - set(path))):
            path.append(random.choice(onward))
        free = free - set(path)
        found.append(path)
    return [path for path in found if len(path) > 1]


def draw_band(board: Board, path: list[Cell], colour: Colour, style: dict[str, float]) -> None:
    pen, width = board.pen, style["width"]
    for first, second in pairwise(path):
        pen.line(middle(first), middle(second), colour, width, int(style["cap"]))
        board.label_side((first, second), Line.JOINED)
        board.label(first, taken=1)
        board.label(second, taken=1)
    for first, second in pairwise(path) if style["chevron"] and chance(0.9) else []:
        x, y = side_middle((min(first, second), max(first, second)))
        across, down = ((second[axis] - first[axis]) * style["chevron"] for axis in (1, 0))
        for arm in (-1, 1):
            tail = (x - 0.45 * across + arm * down, y - 0.45 * down + arm * across)
            pen.line(tail, (x + 0.45 * across, y + 0.45 * down), mix(colour, BLACK, 0.8), 0.025, 1)
    if style["ring"]:
        pen.disc(*middle(path[0]), max(width / 2, 0.26) + 0.03, colour)
        pen.disc(*middle(path[0]), max(width / 2, 0.26) + 0.03, mix(colour, board.fill, 0.8), style["ring"])
        board.label(path[0], start=1)


def draw_tick(board: Board, cell: Cell, colour: Colour) -> None:
    x, y = (place + random.choice([-0.26, 0.26]) for place in middle(cell))
    board.pen.disc(x, y, 0.15, WHITE)
    board.pen.disc(x, y, 0.15, colour, 0.03)
    for stroke in (((x - 0.07, y), (x - 0.02, y + 0.06)), ((x - 0.02, y + 0.06), (x + 0.08, y - 0.07))):
        board.pen.line(*stroke, (10, 110, 60), 0.03, 1)


def draw_slots(board: Board) -> None:
    """A message may stand between the board and the rows of slots."""
    pen, side, top = board.pen, board.size * scale(0.04, 0.075), board.size + random.uniform(0.2, 0.9)
    pen.box((-0.3, board.size + 0.1, board.size + 0.3, board.size + 3), board.card)
    grey = against(board.card, 12, 50, 0)
    if chance(0.4):
        pen.box((0, board.size + 0.15, board.size, board.size + 0.6), grey, 0.1)
        pen.text(1.5, board.size + 0.37, words(3), board.face, 0.14, board.ink)
        top = board.size + 0.7
    for row in range(3):
        colour = grey if chance(0.6) else hue(0.9, 0.85)
        for nth in range(random.randint(3, 9)):
            pen.box(around((1.1 * nth + 0.5) * side, top + (1.1 * row + 0.5) * side, side), colour, side / 4)


def paint(board: Board) -> Kind:
    pen, blocked = board.pen, walls(board)
    if chance(0.5):
        board.fill = board.card = ground(chance(0.3))
        board.gap, board.has_lines, board.dash, board.ink = 0, True, 0, against(board.fill, 190, 255, 0)
        board.rule, board.rule_width = against(board.fill, 8, 40, 0), scale(0.01, 0.025)
        board.frame, board.frame_width = against(board.fill, 110, 220, 0), scale(0.035, 0.08)
    is_dark = luma(board.fill) < 110
    every = paths(board, set(board.cells) - blocked)
    drawn = every[: random.choice([0, 0, 0, 1, 2, 3, 99, 99])]
    colours = [hue(random.uniform(0.5, 1), random.uniform(0.7, 1)) for _ in drawn]
    locked = [chance(0.75) for _ in drawn]
    tint, stone = random.uniform(0.12, 0.4), against(board.fill, 30, 110 if chance(0.8) else 230, 0.1)
    fills = {
        cell: mix(board.fill, colour, tint)
        for path, colour, is_locked in zip(drawn, colours, locked)
        for cell in path[: len(path) * is_locked]
    }
    board.hover(fills)
    board.draw_page()
    if chance(0.6):
        draw_slots(board)
    board.draw_cells(fills | dict.fromkeys(blocked, stone))
    board.draw_lines()
    for cell in blocked if not board.gap and chance(0.85) else []:
        pen.box(around(*middle(cell), 1 + max(board.rule_width, pen.pixel)), stone)
    groups = dict.fromkeys(blocked, -1) | {cell: nth for nth, path in enumerate(drawn) if locked[nth] for cell in path}
    if not board.gap and chance(0.85):
        outlined = [side for side in board.sides if groups.get(side[0]) != groups.get(side[1])]
        board.draw_heavy(outlined, board.frame, board.frame_width or 0.05)
    board.draw_frame()
    style = {
        "width": random.uniform(0.52, 0.7) if chance(0.75) else scale(0.15, 0.85),
        "cap": random.choice([1, 1, 1, 2]),
        "chevron": scale(0.06, 0.12) * chance(0.8),
        "ring": scale(0.02, 0.05) * chance(0.9),
    }
    for cell in board.cells:
        board.label(cell, letter=0, start=0)
    for path, colour in zip(drawn, colours):
        draw_band(board, path, colour, style)
    on_band = {cell for path in drawn for cell in path} if style["width"] > 0.45 and is_dark and chance(0.7) else set()
    height = board.legible(random.uniform(0.2, 0.33) if chance(0.7) else random.uniform(0.3, 0.55), 6.5)
    dy, bold = random.gauss(0, 0.015), random.choice([0, random.uniform(0, 0.1)])
    for cell in [cell for cell in board.cells if cell not in blocked]:
        (x, y), letter = middle(cell), random.choice(string.ascii_uppercase)
        pen.text(x, y + dy, letter, board.face, height, (24, 25, 25) if cell in on_band else board.ink, bold)
        board.label(cell, content=Content.PRINT, letter=1 + string.ascii_uppercase.index(letter))
        board.clues.append(middle(cell))
    for path, colour, is_locked in zip(drawn, colours, locked):
        if is_locked and style["ring"] and chance(0.85):
            draw_tick(board, path[0], colour)
    if chance(0.2):
        dim(board, random.choice(every)[: random.randint(1, 8)] if every else [])
    board.select(0.15)
    return Kind.WEND


def dim(board: Board, spared: list[Cell]) -> None:
    """A hint darkens all but the word that it reveals."""
    alpha = random.uniform(0.4, 0.72)
    board.pen.is_crisp = True
    for cell in [cell for cell in board.cells if cell not in spared]:
        board.pen.box(area(cell), BLACK, alpha=alpha)
