"""Paints boards, lays a grid on each as a locator might, and stores the labelled tiles.

paint.py ASSETS FOLDER FIRST_SEED LAST_SEED [PAINTER]

With a painter's name, as in `wend`, half of the boards are that painter's.
"""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import skia
from numpy.typing import NDArray
from PIL import Image

import damage
import others
import patches
import queens
import sudoku
import tango
import tiles
import wend
import zip_game
from assets import Assets
from board import Board
from labels import COLUMNS, UNKNOWN, Kind
from pen import Pen, chance, scale

BOARDS_A_SEED = 1000
# Each painter, its share of the boards, and the sizes that it paints.
PAINTERS: list[tuple[Callable[[Board], Kind], int, list[int]]] = [
    (queens.paint, 18, [4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 9]),
    (tango.paint, 21, [4, 4, 6, 6, 6, 6, 6, 6, 8]),
    (zip_game.paint, 18, [4, 5, 5, 5, 6, 6, 6, 7, 7, 8]),
    (patches.paint, 18, [4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 9]),
    (sudoku.paint, 23, [4] * 10 + [6] * 32 + [8, 8] + [9] * 32 + [12, 12, 16]),
    (wend.paint, 14, [4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 8]),
    (others.paint, 8, [4, 4, 5, 5, 6, 6, 7, 8, 9]),
]
# The picture reaches this many of the grid's cells beyond it.
MARGIN = 1.6


@dataclass
class Placing:
    """Where a grid lies on a board, in the board's cells."""

    size: int
    board_size: int
    top: float = 0
    left: float = 0
    step: float = 1
    # Whether its cells are not the board's at all.
    is_astray: bool = False
    # How many of the board's columns go to one of the grid's, for each row that goes to one.
    stretch: float = 1
    # Whether each tile holds halves of two cells, as after a scroll.
    is_between: bool = False


def place(size: int, is_sudoku: bool) -> Placing:
    what = random.random()
    if what < 0.685:
        return Placing(size, size)
    if what < 0.7:
        shift = random.choice([-1, 1]) * random.uniform(0.44, 0.56)
        return Placing(
            size, size, *random.choice([(shift, 0), (shift, 0), (0, shift)]), is_astray=True, is_between=True
        )
    if what < 0.87:
        whole = random.choice([6, 6, 9, 9, 16, 16]) if is_sudoku else max(size, 5) + random.randrange(2)
        part = max(4, min(whole - random.choice([1, 1, 2]), 8))
        top, left = (random.choice([0, whole - part] * 3 + [1]) for _ in range(2))
        return Placing(part, whole, top, left)
    if what < 0.92:
        return Placing(size, size, *random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)]))
    if what < 0.95 and size < 9:
        return Placing(size + 1, size, -random.randrange(2), -random.randrange(2))
    if what < 0.965:
        stretch = random.choice([1.5, 4 / 3, 1.25, 0.75, 2 / 3, scale(1.2, 1.5)])
        whole = max(size, 6)
        part = min(max(4, round(whole / stretch)), whole, 8)
        return Placing(part, whole, 0, random.choice([0, 0.5]), is_astray=True, stretch=stretch)
    step = random.choice([1 / 3, 0.5, 0.5, 2, scale(0.6, 0.82), scale(1.25, 1.6)])
    whole = max(size, 9) if step > 1 else size
    return Placing(min(max(4, round(whole / step)), 8), whole, step=step, is_astray=True)


def view(placing: Placing) -> list[float]:
    """How far the picture goes beyond the grid's left, top, right and bottom, in cells."""
    size, whole = placing.size, placing.board_size
    goes_on = [placing.left > 0, placing.top > 0, placing.left + size < whole, placing.top + size < whole]
    if any(goes_on) and not placing.is_astray and chance(0.7):
        page = random.choice([9, 9, scale(0.1, 1), random.uniform(-0.02, 0.1)])
        slivers = [random.uniform(-0.12, 0.25), random.uniform(-0.1, 0.1), random.uniform(-0.45, 0.7), 9]
        return [random.choices(slivers, [5, 2, 2, 1])[0] if is_cut else page for is_cut in goes_on]
    what, usual = random.random(), scale(0.02, 0.8)
    if what < 0.17:
        return [random.uniform(-0.04, 0.1) for _ in range(4)]
    if what < 0.3:
        return [usual * random.uniform(0.6, 1.4) if chance(0.8) else 9 for _ in range(4)]
    if what < 0.39:
        return [random.uniform(-0.17, 0.15) if edge == int(100 * usual) % 4 or chance(0.12) else 9 for edge in range(4)]
    return [9] * 4


def hide_the_rest(board: Board, placing: Placing) -> None:
    """Plain panels may end a board just where a part of it does."""
    slack, far, colour = random.uniform(-0.03, 0.06), board.size + 2, random.choice([board.card, board.page])
    for start, is_row in [(placing.top, True), (placing.left, False)]:
        for low, high in [(-2, start - slack), (start + placing.size + slack, far)]:
            if high > 0.5 and low < board.size - 0.5:
                board.pen.box((-2, low, far, high) if is_row else (low, -2, high, far), colour)


def straightened(image: Image.Image, placing: Placing, is_paper: bool) -> tuple[Image.Image, NDArray[np.float32]]:
    """The grid and its ring, as a locator's rough corners give them, and each tile's way to its cell."""
    span, side = placing.size + 2 * MARGIN, (placing.size + 1) * tiles.PITCH + tiles.TILE
    low, high = MARGIN - 1, MARGIN - 1 + side / tiles.PITCH
    is_rough = chance(0.3 if is_paper else 0.16)
    error = scale(0.04, 0.15) if is_rough else scale(0.004, 0.04)
    shifts = np.clip(np.random.normal(0, error, (2, 2, 2)) * 0.7 + np.random.normal(0, error, 2) * 0.7, -0.42, 0.42)
    if is_rough:
        image = image.resize((round(span * tiles.PITCH),) * 2, Image.Resampling.BILINEAR)
        corners = [
            (np.array([(low, high)[col], (low, high)[row]]) + shifts[row, col]) * image.width / span
            for row, col in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
        image = image.transform(
            (side, side), Image.Transform.QUAD, np.concatenate(corners).tolist(), Image.Resampling.BILINEAR
        )
    else:
        shifts[1, :, 0], shifts[:, 1, 1] = shifts[0, :, 0], shifts[:, 0, 1]
        box = np.concatenate([low + shifts[0, 0], high + shifts[1, 1]]) * image.width / span
        image = image.resize((side, side), Image.Resampling.BILINEAR, tuple(box))
    along = (np.arange(placing.size + 2) + 0.5) / (high - low)
    weights = np.stack([1 - along, along], 1)
    return image, -np.einsum("ra,cb,abk->rck", weights, weights, shifts)


def ring_labels(
    board: Board, placing: Placing, offsets: NDArray[np.float32], kind: Kind, room: list[float]
) -> NDArray[np.int8]:
    ring = placing.size + 2
    labels = np.full((ring, ring, len(COLUMNS)), UNKNOWN, np.int8)
    if kind == Kind.OTHER or placing.is_astray and not placing.is_between:
        return labels
    labels[..., COLUMNS["board"]] = 0
    if placing.is_between:
        return labels
    for row in range(ring):
        for col in range(ring):
            cell = (int(placing.top) + row - 1, int(placing.left) + col - 1)
            if 0 <= min(cell) and max(cell) < board.size:
                inside = [col - 1, row - 1, ring - 2 - col, ring - 2 - row]
                if all(cells >= 0 and cells + more > -0.25 for cells, more in zip(inside, room)):
                    labels[row, col] = board.labels[cell]
                    labels[row, col, [COLUMNS["dx"], COLUMNS["dy"]]] = np.round(100 * offsets[row, col])
                labels[row, col, COLUMNS["board"]] = 1
    return labels


def sample(assets: Assets, favoured: list[str]) -> NDArray[np.void]:
    painters = [each for each in PAINTERS if each[0].__module__ in favoured] if favoured and chance(0.44) else PAINTERS
    painter, _, sizes = random.choices(painters, [share for _, share, _ in painters])[0]
    is_sudoku = painter is sudoku.paint
    placing, is_paper = place(random.choice(sizes), is_sudoku), chance(0.36 if is_sudoku else 0.02)
    span = placing.size + 2 * MARGIN
    side = round(span * scale(34, 72))
    pixels = np.zeros((side, side, 4), np.uint8)
    surface = skia.Surface(pixels, skia.kRGBA_8888_ColorType)
    canvas, pitch = surface.getCanvas(), side / span / placing.step
    canvas.scale(pitch / placing.stretch, pitch)
    canvas.translate(MARGIN * placing.step * placing.stretch - placing.left, MARGIN * placing.step - placing.top)
    board = Board(Pen(canvas, pitch), assets, placing.board_size, is_paper)
    kind = painter(board)
    # Only a frame that is missing shows that something hides the rest.
    is_framed = board.frame_width > max(2.5 * board.rule_width, 0.04) and not board.gap and kind != Kind.QUEENS
    if placing.size < placing.board_size and not placing.is_astray and is_framed and chance(0.15):
        hide_the_rest(board, placing)
    damage.cover(board)
    image = damage.degraded(Image.fromarray(pixels).convert("RGB"), side / span, board)

    turn = random.randrange(1, 4) if is_paper and is_sudoku and chance(0.2) else 0
    if placing.stretch != 1 and chance(0.5):
        image = image.transpose(Image.Transpose.TRANSPOSE)
    image, offsets = straightened(image.rotate(-90 * turn), placing, is_paper)
    room = [9.0] * 4 if turn else view(placing)
    left, top, right, bottom = (
        min(max(round(cells * tiles.PITCH / 2), 0), image.width // 2)
        for cells in (1 - room[0], 1 - room[1], 1 + placing.size + room[2], 1 + placing.size + room[3])
    )
    record = np.zeros((), tiles.record(placing.size))
    record["pixels"], record["fills"] = tiles.cut(image, slice(top, bottom), slice(left, right))
    record["labels"] = ring_labels(board, placing, offsets, kind, room)
    if turn:
        on_board = np.rot90(record["labels"][..., COLUMNS["board"]], -turn).copy()
        record["labels"] = UNKNOWN
        record["labels"][..., COLUMNS["board"]] = on_board
    record["grid"] = (
        Kind.OTHER if placing.is_astray else kind,
        turn if is_sudoku and not placing.is_astray else UNKNOWN,
    )
    return record


def main() -> None:
    assets, folder = Assets(Path(sys.argv[1])), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(int(sys.argv[3]), int(sys.argv[4]) + 1):
        random.seed(seed)
        np.random.seed(seed)
        by_size: dict[int, list[NDArray[np.void]]] = {}
        for _ in range(BOARDS_A_SEED):
            record = sample(assets, sys.argv[5:])
            by_size.setdefault(len(record["fills"]) - 2, []).append(record)
        for size, records in by_size.items():
            np.stack(records).tofile(folder / f"{seed}.part")
            (folder / f"{seed}.part").rename(folder / f"{size}-{seed}.tiles")


if __name__ == "__main__":
    main()
