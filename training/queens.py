"""Queens boards."""

import random
from itertools import product

import icons
from board import Board, Cell, area, middle
from labels import COLUMNS, UNKNOWN, Content, Kind
from pen import BLACK, RED, WHITE, Colour, against, around, chance, grown, hue, luma, mix, scale


def palette(count: int) -> list[Colour]:
    pastel, strong, dark = ((0.15, 0.55), (0.75, 1.0)), ((0.3, 1.0), (0.45, 1.0)), ((0.3, 0.9), (0.25, 0.55))
    mixes = [[pastel], [pastel], [pastel] * 5 + [strong, dark], [strong], [dark]]
    return [
        hue(random.uniform(*saturation) * (0.1 if chance(0.15) else 1), random.uniform(*value))
        for saturation, value in random.choices(mixes[random.randrange(len(mixes))], k=count)
    ]


def paint(board: Board) -> Kind:
    pen, size = board.pen, board.size
    regions, colours = board.regions(size), palette(size)
    if chance(0.06):
        shell = random.randrange(3)
        regions = {cell: (min(cell), max(cell), cell[0])[shell] for cell in board.cells}
    is_classic = chance(0.6)
    for cell in board.some(random.choice([0, 0, 0, 0, 0, 0.05, 0.25, 0.9 * is_classic])):
        regions[cell] = random.randrange(size)
    has_colours = chance(0.95)
    fills = {cell: colours[region] if has_colours else board.fill for cell, region in regions.items()}
    is_classic = is_classic or not has_colours
    border = (
        (against(board.fill, 150, 255) if not has_colours else mix(BLACK, WHITE, scale(0.01, 0.2)))
        if is_classic
        else board.frame
    )
    border_width = (
        scale(max(2 * board.rule_width, 0.04), 0.14) if chance(0.75 if is_classic else 0.3) or not has_colours else 0
    )
    if is_classic and chance(0.1):
        # Lines keep their width in pixels on a large board, and so take much of each cell.
        border_width = random.uniform(0.14, 0.36)
        board.rule_width = border_width * random.uniform(0.3, 0.6)
    if is_classic:
        board.gap, board.has_lines, board.dash = 0, True, 0
        board.rule, board.frame = border if chance(0.7) else mix(border, WHITE, random.uniform(0.2, 0.6)), border
        board.frame_width = max(border_width, board.rule_width) * random.uniform(1, 1.5)
    elif chance(0.2):
        board.has_lines = False
    if not is_classic and chance(0.2):
        shade = scale(0.05, 0.2)
        fills = {cell: mix(fill, BLACK, shade * (sum(cell) % 2)) for cell, fill in fills.items()}
    if chance(0.05):
        down, across = random.uniform(0, 0.03), random.uniform(0, 0.03)
        fills = {cell: mix(fill, BLACK, down * cell[0] + across * cell[1]) for cell, fill in fills.items()}
    board.hover(fills)
    board.draw_page()
    board.draw_cells(fills)
    draw_patterns(board, regions, fills)
    board.draw_lines()
    if border_width:
        board.draw_heavy([side for side in board.sides if regions[side[0]] != regions[side[1]]], border, border_width)
    board.draw_frame()
    draw_marks(board, regions, fills)
    if chance(0.06):
        lit = {*board.some(0.06), *[cell for cell in board.cells if regions[cell] == 0]}
        for cell in set(board.cells) - lit:
            pen.box(area(cell), BLACK, alpha=0.6)
    board.select(0.06)
    # Every cell's colour is a clue.
    board.clues = [middle(cell) for cell in board.cells]
    # Its borders are measured, and not classified.
    board.labels[..., [COLUMNS["right"], COLUMNS["down"]]] = UNKNOWN
    return Kind.QUEENS


def draw_patterns(board: Board, regions: dict[Cell, int], fills: dict[Cell, Colour]) -> None:
    """Stripes for a conflict or a hint, and hatching that tells regions apart."""
    pen, inset = board.pen, -board.gap / 2
    if chance(0.3):
        colour, style = (
            random.choice([RED, RED, WHITE]),
            (scale(0.1, 0.7), scale(0.09, 0.5), min(random.uniform(0.35, 1.3), 1)),
        )
        row, region = random.randrange(board.size), random.randrange(board.size)
        for cell in random.choice(
            [
                board.some(0.08),
                [c for c in board.cells if c[0] == row],
                [c for c in board.cells if regions[c] == region],
            ]
        ):
            pen.stripes(grown(area(cell), inset), colour, *style)
    if chance(0.14):
        style = (scale(0.11, 0.38), random.uniform(0.2, 0.7), scale(0.12, 0.7))
        patterns: list[list[int | None]] = [[], [-1], [1], [0], [None], [0, None], [-1, 1]]
        slopes = [random.choice(patterns) for _ in range(board.size)]
        for cell in board.cells:
            for slope in slopes[regions[cell]]:
                pen.stripes(grown(area(cell), inset), BLACK, *style, slope)
    elif chance(0.07):
        draw_weaves(board, regions)
    elif chance(0.05):
        for cell in board.cells:
            x, y = middle(cell)
            pen.box(around(x, y - 0.22, 0.86 + inset, 0.42 + inset), mix(fills[cell], WHITE, 0.15), 0.08)


def draw_weaves(board: Board, regions: dict[Cell, int]) -> None:
    """Checks, dots and meshes, each region with its own."""
    count, alpha = random.randint(3, 6), scale(0.15, 0.45)
    quarters: list[list[int]] = [[0], [0, 3], [0, 1, 2], [0, 1], [0, 2], [1, 2], []]
    weaves = random.choices(quarters, k=board.size)
    is_round, side = [chance(0.3) for _ in weaves], 0.5 / count
    for cell in board.cells:
        for row, col, quarter in product(range(count), range(count), weaves[regions[cell]]):
            x, y = cell[1] + (2 * col + quarter % 2 + 0.5) * side, cell[0] + (2 * row + quarter // 2 + 0.5) * side
            board.pen.box(around(x, y, side, side), BLACK, side / 2 * is_round[regions[cell]], alpha=alpha)


def draw_marks(board: Board, regions: dict[Cell, int], fills: dict[Cell, Colour]) -> None:
    is_dark = sum(map(luma, fills.values())) < 110 * len(fills)
    ink = WHITE if chance(0.85 if is_dark else 0.1) else mix(BLACK, WHITE, scale(0.01, 0.25))
    queens = [icons.queen(board, ink if chance(0.75) else random.choice([(242, 183, 5), RED, against(ink, 20, 90, 1)]))]
    queens += [icons.queen(board, RED)] if chance(0.15) else []
    size = board.legible(scale(0.1, 0.3), 3) if chance(0.75) else random.uniform(0.3, 0.55)
    cross = icons.cross(board, size, mix(ink, (128, 128, 128), random.choice([0, 0, 0.4])) if chance(0.9) else RED)
    if chance(0.12):
        cross = (
            icons.shape(board, icons.disc(), scale(0.08, 0.17), ink)
            if chance(0.7)
            else icons.picture(board, board.assets.cross, size)
        )
    letters = random.sample("ABCDEFGHIJKLMNOPQR", board.size) if chance(0.14) else []
    height, corner = random.uniform(0.22, 0.5), chance(0.2)
    share, crossed = (
        random.choice([0, 0.5, 1, 1, 1.5, 20 if chance(0.2) else 1]) / board.size,
        random.choice([0, 0.1, 0.5, 0.9]),
    )
    dx, dy = random.gauss(0, 0.015), random.gauss(0, 0.03)
    for cell in board.cells:
        x, y = middle(cell)
        content = Content.ICON if chance(share) else Content.CROSS if chance(crossed) else Content.BLANK
        if letters and corner:
            board.pen.text(x - 0.3, y - 0.3, letters[regions[cell]], board.face, 0.17, ink)
        elif letters and content == Content.BLANK:
            board.pen.text(x, y, letters[regions[cell]], board.face, height, ink)
            board.label_text(cell, letters[regions[cell]])
        if content != Content.BLANK:
            draw, content = random.choice(queens) if content == Content.ICON else (cross, content)
            draw(x + dx, y + dy)
            board.label(cell, content=content)
