"""Grids that are none of the games."""

import random
import string

from board import Board, middle, side_middle, words
from labels import COLUMNS, UNKNOWN, Kind
from pen import BLACK, WHITE, against, chance, luma, mix, scale, vivid
from queens import palette
from zip_game import walk


def paint(board: Board) -> Kind:
    random.choice(
        [
            chess,
            crossword,
            mines,
            numbered_tiles,
            heat_map,
            table,
            strewn,
            strewn,
            flow,
            word_search,
            word_search,
            futoshiki,
            futoshiki,
            empty,
            prose,
        ]
    )(board)
    for name in ("content", "taken", "right", "down"):
        board.labels[..., COLUMNS[name]] = UNKNOWN
    return Kind.OTHER


def chess(board: Board) -> None:
    dark, board.has_lines = against(board.fill, 40, 255, 0.7), chance(0.2)
    board.draw_plain({cell: dark for cell in board.cells if sum(cell) % 2})
    pieces = random.choice(["♚♛♜♝♞♟", "♚♛♜♝♞♟♟♟", "●"])
    for cell in board.some(random.choice([0, 0.2, 0.5])):
        board.pen.text(*middle(cell), random.choice(pieces), board.assets.symbols, 0.7, random.choice([BLACK, WHITE]))


def crossword(board: Board) -> None:
    blocks, filled = board.some(random.choice([0, 0.2, 0.3])), random.choice([0.1, 0.6, 1])
    board.draw_plain({cell: board.ink for cell in blocks})
    height = random.uniform(0.25, 0.6)
    for cell in [cell for cell in board.cells if cell not in blocks]:
        x, y = middle(cell)
        if chance(filled):
            board.pen.text(x, y, random.choice(string.ascii_uppercase), board.face, height, board.ink)
        if blocks and chance(0.25):
            board.pen.text(x - 0.28, y - 0.3, str(random.randint(1, 60)), board.face, 0.18, board.ink)


def mines(board: Board) -> None:
    regions, closed, colours = board.regions(4), against(board.fill, 25, 150), [vivid() for _ in range(4)]
    board.draw_plain({cell: closed for cell in board.cells if regions[cell] < 2})
    for cell in board.cells:
        if regions[cell] >= 2 and any(regions[other] < 2 for other in board.neighbours(cell)):
            count = random.choice([1, 1, 1, 2, 2, 3])
            board.pen.text(*middle(cell), str(count), board.face, 0.5, colours[count])


def numbered_tiles(board: Board) -> None:
    board.gap, board.has_lines, board.card = scale(0.06, 0.16), False, against(board.fill, 15, 90)
    powers, colours = {cell: random.randint(1, 8) for cell in board.some(random.uniform(0.4, 1))}, palette(9)
    board.draw_plain({cell: colours[power] for cell, power in powers.items()})
    for cell, power in powers.items():
        board.pen.text(*middle(cell), str(2**power), board.face, 0.3, BLACK if luma(colours[power]) > 150 else WHITE)


def heat_map(board: Board) -> None:
    low, high, board.has_lines = mix(board.fill, vivid(), 0.1), vivid(), chance(0.4)
    values = {cell: random.random() ** 2 for cell in board.cells}
    board.draw_plain({cell: mix(low, high, value) for cell, value in values.items()})
    for cell, value in values.items() if chance(0.5) else []:
        board.pen.text(*middle(cell), f"{value:.2f}", board.face, 0.18, board.ink)


def table(board: Board) -> None:
    board.draw_plain({})
    first, is_calendar, height = random.randrange(31), chance(0.5), scale(0.14, 0.35)
    for nth, cell in enumerate(board.cells):
        text = (
            str((first + nth) % 31 + 1)
            if is_calendar
            else random.choice(["", words(1)[:4], str(random.randrange(999))])
        )
        board.pen.text(*middle(cell), text, board.face, height, board.ink)


def strewn(board: Board) -> None:
    """Flood-It, and colour pickers."""
    colours, board.has_lines = [vivid() for _ in range(random.choice([4, 5, 6, 6, 7, 50]))], chance(0.3)
    shades = {cell: random.choice(colours) for cell in board.cells}
    board.rule = board.fill if luma(board.fill) > 128 else WHITE
    board.draw_plain(shades)
    if not board.has_lines and chance(0.6):
        board.draw_heavy([side for side in board.sides if shades[side[0]] != shades[side[1]]], BLACK, scale(0.02, 0.08))


def flow(board: Board) -> None:
    board.draw_plain({})
    is_drawn = chance(0.6)
    for _ in range(board.size):
        path, colour = walk(board, random.randint(3, 7)), vivid()
        for first, second in zip(path, path[1:] if is_drawn else []):
            board.pen.line(middle(first), middle(second), colour, 0.3, 1)
        for cell in (path[0], path[-1]):
            board.pen.disc(*middle(cell), 0.35, colour)


def word_search(board: Board) -> None:
    """Letters with no walls: Boggle, Wordle and the like."""
    rows, colours = random.choice([board.size, random.randint(1, board.size)]), palette(3)
    lettered = [cell for cell in board.cells if cell[0] < rows]
    board.draw_plain({cell: random.choice(colours) for cell in lettered} if chance(0.5) else {})
    height = random.uniform(0.25, 0.6)
    for cell in lettered:
        board.pen.text(*middle(cell), random.choice(string.ascii_uppercase), board.face, height, board.ink)


def futoshiki(board: Board) -> None:
    board.draw_plain({})
    height, size = random.uniform(0.3, 0.55), scale(0.08, 0.17)
    for cell in board.some(random.uniform(0.1, 0.4)):
        board.pen.text(*middle(cell), str(random.randint(1, min(board.size, 9))), board.face, height, board.ink)
    for side in random.sample(board.sides, random.randint(2, 2 * board.size)):
        (x, y), way = side_middle(side), random.choice([-0.7, 0.7]) * size
        board.pen.disc(x, y, 1.3 * size, board.card if board.gap else board.fill)
        for arm in (-size, size):
            line = (
                ((x + way, y), (x - way, y + arm)) if side[0][0] == side[1][0] else ((x, y + way), (x + arm, y - way))
            )
            board.pen.line(*line, board.ink, 0.25 * size, 1)


def empty(board: Board) -> None:
    board.draw_plain({})
    sprites = random.sample(board.assets.emoji, 8)
    for cell in board.some(random.choice([0, 0, 0.5, 1])):
        board.pen.sprite(*middle(cell), random.choice(sprites), 0.7)


def prose(board: Board) -> None:
    """No grid at all."""
    board.draw_page()
    height = scale(0.15, 0.7)
    for line in range(int((board.size + 2) / height / 1.8)):
        board.pen.text(
            board.size / 2,
            1.8 * height * line - 1,
            words(random.randint(0, int(2 / height))),
            board.face,
            height,
            board.ink,
        )
