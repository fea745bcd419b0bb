"""Zip boards."""

import random
from itertools import pairwise

from board import Board, Cell, Side, area, ends, middle
from labels import UNKNOWN, Kind, Line
from pen import BLACK, WHITE, Colour, against, around, chance, grown, hue, luma, mix, scale


def walk(board: Board, length: int) -> list[Cell]:
    """A path that keeps to the cells with the fewest ways on, and so goes far."""
    path = [random.choice(board.cells)]
    while len(path) < length and (onward := [cell for cell in board.neighbours(path[-1]) if cell not in path]):
        path.append(
            min(
                onward,
                key=lambda cell: sum(other not in path for other in board.neighbours(cell)) + 1.4 * random.random(),
            )
        )
    return path


def walls(board: Board, crossed: list[Side]) -> list[Side]:
    chosen: set[Side] = set()
    for _ in range(random.choice([0, 2, board.size, 2 * board.size])):
        (row, col), (next_row, next_col) = random.choice(board.sides)
        down, right = next_col - col, next_row - row
        chosen |= {
            ((row + k * down, col + k * right), (next_row + k * down, next_col + k * right))
            for k in range(random.choice([1, 1, 1, 2, 4, 7]))
        }
    return [side for side in board.sides if side in chosen and side not in crossed and side[::-1] not in crossed]


def paint(board: Board) -> Kind:
    pen, count = board.pen, len(board.cells)
    path = walk(board, random.choice([1, 1, 2, random.randint(2, count), random.randint(2, count), count]))
    links = list(pairwise(path))
    start, sweep, saturation, value = (
        random.random(),
        random.choice([0, random.uniform(-0.3, 0.3)]),
        random.uniform(0.5, 1),
        random.uniform(0.55, 1),
    )
    colours = [hue(saturation, value, start + sweep * nth / count) for nth in range(len(path))]
    is_won = len(path) > 0.9 * count and chance(0.4)
    if is_won:
        board.has_lines, board.frame_width = False, 0
    elif abs(luma(board.rule) - luma(board.fill)) > 130:
        board.rule_width = min(board.rule_width, 0.025)
    is_bare, fills_cells = chance(0.45 if board.gap else 0.15), chance(0.5 if board.gap else 0.15)
    has_band = not fills_cells or chance(0.5 + 0.3 * bool(board.gap))
    numbered = [
        path[0],
        *random.sample([cell for cell in board.cells if cell != path[0]], random.randint(2, max(3, count // 3))),
    ]
    tile = against(board.fill, 8, 60)
    fills = {cell: tile for cell in numbered} if chance(0.6 if is_bare else 0.05) else {}
    tint = 1 if fills_cells else 0 if is_won else random.choice([0, random.uniform(0.1, 0.4), random.uniform(0.1, 0.4)])
    tint = tint if has_band else random.uniform(0.25, 0.8)
    fills |= {cell: mix(board.fill, colour, tint) for cell, colour in zip(path, colours) if tint}
    board.hover(fills)
    board.draw_plain(fills)
    outline, radius = against(tile, 10, 70), scale(0.05, 0.25)
    for cell in numbered if board.gap and chance(0.5) else []:
        pen.box(grown(area(cell), -board.gap / 2), outline, radius, 0.018)

    width = random.uniform(0.5, 0.7) if chance(0.5) and not fills_cells else scale(0.1, 0.55)
    width = random.uniform(0.6, 0.9) if fills_cells and board.gap and chance(0.5) else width
    cap, has_dots = random.choice([1, 1, 1, 2]), has_band and chance(0.4 if fills_cells else 0.08)
    for (first, second), colour in zip(links, colours):
        if has_band:
            colour = mix(colour, WHITE, 0.3) if fills_cells and not board.gap else colour
            pen.line(middle(first), middle(second), colour, width, cap)
        board.label_side((first, second), Line.JOINED if has_band else UNKNOWN)
        board.label(first, taken=1)
        board.label(second, taken=1)
    if not has_band:
        draw_steps(board, path, colours)
    elif chance(0.4):
        pen.disc(*middle(path[-1]), min(width / 2 + random.uniform(0, 0.1), 0.44), colours[-1])
    for cell in [cell for cell in path if has_dots and cell not in numbered]:
        pen.disc(*middle(cell), 0.11, WHITE)
    if not is_won:
        draw_walls(board, walls(board, links))
    on_path = {cell: colour for cell, colour in zip(path, colours) if links}
    draw_numbers(board, numbered, is_bare, {cell: on_path.get(cell, fills.get(cell, board.fill)) for cell in numbered})
    board.select(0.08)
    return Kind.ZIP


def draw_steps(board: Board, path: list[Cell], colours: list[Colour]) -> None:
    """A path that only fills its cells may outline them, and number them in a corner."""
    width, is_numbered = random.choice([0, scale(0.02, 0.08), scale(0.04, 0.08)]), chance(0.5)
    for nth, (cell, colour) in enumerate(zip(path, colours)):
        x, y = middle(cell)
        if width:
            colour = mix(colour, BLACK, 0.2 * (cell == path[-1]))
            board.pen.box(grown(area(cell), -(width + board.gap) / 2), colour, 0, width)
        if is_numbered:
            board.pen.text(x + 0.38, y + 0.38, str(nth + 1), board.face, 0.09, board.ink)


def draw_walls(board: Board, sides: list[Side]) -> None:
    colour = board.ink if chance(0.7) else against(board.fill, 90, 255, 0.8)
    is_faint = abs(luma(board.rule) - luma(board.fill)) < 0.4 * abs(luma(colour) - luma(board.fill))
    if board.gap and abs(luma(colour) - luma(board.card)) < 50:
        colour = against(mix(board.card, board.fill, 0.5), 110, 255)
    width = (
        random.uniform(0.12, 0.25)
        if chance(0.5)
        else scale(max(0.028, 1.3 * board.pen.pixel, board.rule_width * (1.5 if is_faint else 3)), 0.16)
    )
    board.draw_heavy(sides, colour, width, random.randrange(3))
    for side in sides if width > 0.1 and chance(0.15) else []:
        board.pen.line(*ends(side), board.card, width / 5)


def draw_numbers(board: Board, cells: list[Cell], is_bare: bool, behind: dict[Cell, Colour]) -> None:
    pen, diameter = board.pen, random.uniform(0.52, 0.76) if chance(0.6) else random.uniform(0.34, 0.86)
    is_hollow, corner = chance(0.35), 1 if chance(0.88) else 0.1
    diameter = random.uniform(0.3, 0.5) if is_hollow and chance(0.55) else diameter
    disc = (
        mix(board.fill, WHITE, random.choice([0, 0.5]))
        if is_hollow
        else board.ink
        if chance(0.7)
        else against(board.fill, 50, 220, 1)
    )
    ink = against(disc, 130, 255, 0.1)
    ring = ink if is_hollow else random.choice([None, None, None, WHITE, against(disc, 40, 200, 1)])
    height = board.legible(scale(0.16, 0.5) if is_bare else max(diameter * random.uniform(0.3, 0.56), 0.14), 6.5)
    highest = len(cells) if chance(0.5) else random.choice([max(len(cells), 26), max(len(cells), 26), 99])
    numbers = [1, *random.sample(range(2, highest + 1), len(cells) - 1)]
    dy, ring_width, bold = random.gauss(0, 0.012), scale(0.014, 0.05), random.choice([0, 0, random.uniform(0, 0.07)])
    for cell, number in zip(cells, numbers):
        x, y = middle(cell)
        if is_bare:
            ink = (
                board.ink
                if abs(luma(board.ink) - luma(behind[cell])) > 70
                else WHITE
                if luma(behind[cell]) < 170
                else BLACK
            )
        else:
            box = around(x, y, min(diameter * (1.15 if chance(0.02) else 1), 0.95))
            pen.box(box, disc, corner)
            if ring:
                pen.box(box, ring, corner, ring_width)
        if number == 1 and chance(0.15):
            pen.box(grown(area(cell), -0.08), hue(0.8, 0.9), random.choice([0.15, 1]), 0.04)
        pen.text(x, y + dy, str(number), board.face, height, ink, bold)
        board.label_text(cell, str(number))
