"""Patches boards, and Shikaku, which is Patches with bare numbers."""

import random
from dataclasses import dataclass

from board import Board, Cell, area, middle
from labels import COLUMNS, Badge, Kind, Line
from pen import BLACK, RED, WHITE, Box, Colour, against, around, chance, grown, hue, luma, mix, scale


@dataclass
class Patch:
    cells: list[Cell]
    clue: Cell
    colour: Colour

    def box(self) -> Box:
        return (self.cells[0][1], self.cells[0][0], self.cells[-1][1] + 1, self.cells[-1][0] + 1)


def tiling(board: Board) -> list[Patch]:
    free, patches, is_pastel = set(board.cells), [], chance(0.25)
    for row, col in board.cells:
        while (row, col) in free:
            height, width = random.choice([1, 1, 2, 2, 3, 4]), random.choice([1, 1, 2, 2, 3, 4])
            cells = [(row + down, col + right) for down in range(height) for right in range(width)]
            if free.issuperset(cells) and (len(cells) > 1 or chance(0.1)):
                free -= set(cells)
                colour = (
                    hue(random.uniform(0.3, 0.6), random.uniform(0.8, 1))
                    if is_pastel
                    else hue(random.uniform(0.5, 1), random.uniform(0.5, 1))
                )
                patches.append(
                    Patch(
                        cells,
                        random.choice(cells),
                        hue(random.uniform(0.15, 0.35), random.uniform(0.4, 0.65)) if chance(0.12) else colour,
                    )
                )
    return patches


def paint(board: Board) -> Kind:
    is_bare = chance(0.12)
    if not is_bare and chance(0.5):
        board.gap, board.has_lines, board.dash = 0, True, random.choice([0, scale(0.03, 0.09), scale(0.03, 0.09)])
        board.rule, board.rule_width = against(board.fill, 12, 110, 0.1), scale(0.008, 0.028)
    patches, share = tiling(board), random.choice([0, 0, 0.3, 0.7, 0.9, 1])
    drawn = [patch for patch in patches if chance(share)]
    tint = random.uniform(0.12, 0.4) if not is_bare and chance(0.3) else 0
    fills = {patch.clue: mix(board.fill, patch.colour, tint) for patch in patches if tint and patch not in drawn}
    board.hover(fills)
    board.draw_plain(fills)
    for patch in patches if tint and chance(0.3) else []:
        if patch not in drawn:
            board.pen.box(grown(area(patch.clue), -0.015), patch.colour, 0, 0.02)
    is_won = share == 1 and not is_bare and chance(0.4)
    draw_patches(board, drawn, is_won, is_bare)
    board.labels[..., COLUMNS["badge"]] = Badge.NONE
    if is_bare:
        height = random.uniform(0.25, 0.6)
        for patch in patches:
            number = str(random.choice([len(patch.cells), random.randint(2, 20)]))
            board.pen.text(*middle(patch.clue), number, board.face, height, board.ink)
            board.label(patch.clue, badge=Badge.ANY)
            board.label_text(patch.clue, number)
    elif not is_won:
        draw_clues(board, patches, drawn)
    board.select(0.05)
    return Kind.PATCHES


def draw_patches(board: Board, patches: list[Patch], is_won: bool, is_grey: bool) -> None:
    pen, width = board.pen, scale(0.02, 0.08) if chance(0.8) or is_grey else 0
    inset, radius = (
        width / 2 + random.choice([0, scale(0.01, 0.07), scale(0.02, 0.07)]),
        random.choice([0, scale(0.04, 0.18), scale(0.06, 0.18)]),
    )
    alpha = (
        random.uniform(0.8, 1)
        if is_won and chance(0.7)
        else random.uniform(0.2, 0.55)
        if chance(0.8)
        else random.uniform(0.55, 0.95)
    )
    has_labels, lines_on_top = not is_won and chance(0.65), not width and chance(0.6)
    # Some pages colour whole cells, each with its own border.
    is_tiled, inner, dark = not is_grey and chance(0.3), scale(0.008, 0.06), random.choice([0, 0.5])
    if is_tiled:
        inset, radius, width = 0.005, 0, max(scale(0.015, 0.08), inner)
        alpha, is_boxed = random.choice([scale(0.12, 0.3), random.uniform(0.5, 1)]), False
    else:
        is_boxed = chance(0.85)
    for patch in patches:
        box, is_wrong = grown(patch.box(), -inset), not is_won and chance(0.07)
        colour = mix(RED, WHITE, 0.3) if is_wrong else board.ink if is_grey else patch.colour
        pen.box(box, colour, radius, alpha=0.15 if is_wrong or is_grey else alpha)
        if is_wrong:
            pen.stripes(box, colour, scale(0.12, 0.3), 0.4, random.uniform(0.08, 0.35))
        for cell in patch.cells if is_tiled else []:
            pen.box(area(cell), mix(colour, BLACK, dark), 0, inner, alpha=0.3 + dark)
        if width:
            pen.box(box, mix(colour, BLACK, dark if is_tiled else 0.2 * is_won), radius, width)
        if has_labels:
            x, y, ink = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, mix(colour, board.ink, random.uniform(0, 0.6))
            if is_boxed:
                pen.box(around(x, y, random.uniform(0.24, 0.33)), ink, 0.06, 0.02)
            else:
                ink = mix(mix(board.fill, colour, alpha), board.ink, 0.3)
            pen.text(x, y, str(len(patch.cells)), board.face, random.uniform(0.11, 0.17), ink)
        for cell in patch.cells:
            board.label(cell, taken=1)
            for other in set(board.neighbours(cell)).intersection(patch.cells):
                board.label_side((cell, other), Line.JOINED)
    if lines_on_top:
        board.draw_lines()


def draw_clues(board: Board, patches: list[Patch], drawn: list[Patch]) -> None:
    pen, side = board.pen, random.uniform(0.55, 0.64) if chance(0.6) else random.uniform(0.42, 0.72)
    long, short = min(side * random.uniform(1.08, 1.3), 0.88), side * random.uniform(0.66, 0.86)
    radius, outline = scale(0.02, 0.14), random.choice([None, None, None, board.ink])
    shows_icon, is_round, veil, is_dashed = chance(0.25), chance(0.08), random.uniform(0.35, 0.6), chance(0.6)
    height = board.legible(random.uniform(0.11, 0.2) if shows_icon else side * random.uniform(0.3, 0.54), 6.5)
    ink, numbered, has_shadow = WHITE if chance(0.8) else BLACK, random.choice([0.5, 0.8, 1]), chance(0.2)
    dot, bold, arm = (
        board.legible(scale(0.03, 0.055), 1.5) if shows_icon else 0,
        random.choice([0, 0, random.uniform(0, 0.07)]),
        random.choice([1, 1, random.uniform(0.7, 1)]),
    )
    is_framed = chance(0.5 if shows_icon else 0.04)
    for patch in patches:
        (x, y), form = middle(patch.clue), random.choice(list(Badge)[1:])
        sizes = {Badge.SQUARE: [(side, side)], Badge.WIDE: [(long, short)], Badge.TALL: [(short, long)]}
        parts = (
            [(side, side)]
            if shows_icon
            else sizes.get(form, [(side, side)] if is_round else [(long, short * arm), (short * arm, long)])
        )
        if is_framed and patch not in drawn:
            pen.box(around(x, y, 0.98), patch.colour, alpha=0.15)
            pen.box(around(x, y, 0.97), patch.colour, 0, 0.025)
        for part in parts:
            box, corner = around(x, y, *part), 1 if is_round and form == Badge.ANY else radius
            if has_shadow:
                pen.box(around(x, y + 0.03, part[0] + 0.03, part[1] + 0.03), BLACK, corner, alpha=0.1)
            pen.box(box, patch.colour, corner, alpha=veil if len(parts) > 1 else 1)
            if outline or len(parts) > 1 and is_dashed:
                pen.box(box, outline or patch.colour, corner, 0.018, dash=0.035 * (len(parts) > 1))
        has_number = chance(numbered)
        if shows_icon:
            dots: dict[Badge, list[tuple[float, float]]] = {
                Badge.SQUARE: [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)],
                Badge.WIDE: [(-1, 0), (0, 0), (1, 0)],
                Badge.TALL: [(0, -1), (0, 0), (0, 1)],
            }
            for u, v in dots.get(form, []):
                pen.box(around(x + 1.4 * dot * u, y + 0.1 * has_number + 1.4 * dot * v, dot), ink, alpha=0.85)
        board.label(patch.clue, badge=form)
        board.clues.append((x, y))
        if has_number:
            number = str(
                random.choice(
                    [random.randint(1, 9), random.randint(2, 9), random.randint(2, 25), random.randint(1, 64)]
                )
            )
            is_lost = abs(luma(ink) - luma(patch.colour)) < 35
            pen.text(
                x,
                y - 0.1 * shows_icon + random.gauss(0, 0.006),
                number,
                board.face,
                height,
                against(ink, 200, 255, 0) if is_lost else ink,
                bold,
            )
            board.label_text(patch.clue, number)
