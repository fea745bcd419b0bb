"""What happens to a board on its way to the reader: covers, pointers, filters, cameras and compression."""

import io
import math
import random

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from board import Board, area, middle, side_middle, words
from labels import COLUMNS, UNKNOWN, Content
from pen import BLACK, WHITE, Box, against, around, chance, ground, mix, scale

# A cell is foreign once this share of it is covered, or its middle, or the middle of a side that it shares.
COVERED = 0.33
NIGHT_LIGHTS = [(1, 0.81, 0.6), (1, 0.75, 0.48), (1, 0.65, 0.34), (1, 0.52, 0.05)]
NOISE = np.random.default_rng(0).standard_normal((2048, 2048, 1), np.float32)


def panel(board: Board) -> None:
    """A tooltip, a notification, a dialog, or a patch on one cell."""
    pen, size, what = board.pen, board.size, random.random()
    x, y = random.uniform(-0.5, size + 0.5), random.uniform(-0.5, size + 0.5)
    fill = random.choice(
        [WHITE, WHITE, board.fill, (255, 255, 225), mix(WHITE, BLACK, scale(0.03, 0.25)), ground(True), ground(False)]
    )
    has_outline, has_shadow, has_words = chance(0.5), chance(0.3), chance(0.8)
    if what < 0.48:
        x, y = random.choice(board.clues) if board.clues and chance(0.75) else middle(random.choice(board.cells))
        cell = (int(y // 1), int(x // 1))
        box, has_words = around(*middle(cell), random.uniform(0.72, 0.92) if chance(0.75) else 1), chance(0.3)
        others = [mix(board.fill, board.ink, scale(0.02, 0.2)), mix(WHITE, BLACK, random.uniform(0.08, 0.2))]
        fill = random.choice([fill, fill, *others])
        behind = board.fills.get(cell, board.fill)
        has_outline = has_outline or not has_shadow and (math.dist(fill, behind) < 26 or box[2] - box[0] == 1)
    elif what < 0.68:
        box = around(x, y, random.uniform(1.1, 3.2), random.uniform(0.4, 1))
    elif what < 0.78:
        box = (x // 1, y // 1, x // 1 + random.randint(1, 4), y // 1 + random.randint(1, 3))
    else:
        box = around(
            x + random.choice([-2, 0, 2]), y + random.choice([-1, 0, 1]), random.uniform(2, 7), random.uniform(1, 3)
        )
    radius = random.choice([0, scale(0.03, 0.15)])
    if has_shadow:
        pen.shadow(box, BLACK, radius, scale(0.02, 0.12), random.uniform(0.2, 0.5))
    pen.box(box, fill, radius)
    if has_outline:
        pen.box(box, against(fill, 20, random.choice([50, 160])), radius, scale(pen.pixel * 0.6, 0.035))
    if has_words:
        height, ink, face = min(scale(0.13, 0.33), 0.5 * (box[3] - box[1])), against(fill, 110, 255), board.any_face()
        lines = random.randint(1, max(1, min(3, int((box[3] - box[1]) / height / 2))))
        for line in range(lines):
            text = words(9)[: max(2, int((box[2] - box[0]) / height * random.uniform(0.6, 1.1)))]
            pen.text(
                (box[0] + box[2]) / 2,
                (box[1] + box[3]) / 2 + 1.8 * height * (line - (lines - 1) / 2),
                text,
                face,
                height,
                ink,
            )
    label_covered(board, box)


def card(board: Board) -> None:
    """A word on a card of one cell. Only its shadow and its letters tell it from pencil marks."""
    cell = random.choice(board.cells)
    x, y = (place + random.uniform(-0.015, 0.015) for place in middle(cell))
    box, radius = around(x, y, random.uniform(0.94, 1.02)), scale(0.03, 0.15)
    fill = random.choice([board.fills.get(cell, board.fill), board.fill, WHITE])
    board.pen.shadow(box, against(fill, 150, 255), radius, scale(0.02, 0.08), random.uniform(0.15, 0.45))
    board.pen.box(box, fill, radius)
    word = words(2)[: random.randint(2, 5)].capitalize()
    board.pen.text(x, y, word, board.any_face(), scale(0.1, 0.24), against(fill, 110, 255))
    label_covered(board, box)


def overlap(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))


def label_covered(board: Board, box: Box) -> None:
    hidden = {
        cell for cell in board.cells if overlap(area(cell), box) >= COVERED or overlap(around(*middle(cell), 0.26), box)
    }
    sides = [side for side in board.sides if overlap(around(*side_middle(side), 0.1), box) > 0.009]
    for cell in hidden.union(*sides):
        board.labels[cell] = UNKNOWN
        board.label(cell, foreign=1)
    for side in sides:
        board.label_side(side, UNKNOWN)


def pointer(board: Board) -> None:
    """It is not foreign, so the network learns to doubt what a pointer hides."""
    x, y = random.uniform(0, board.size), random.uniform(0, board.size)
    if board.clues and chance(0.7):
        x, y = (random.gauss(value + 0.05, 0.18) for value in random.choice(board.clues))
    size = scale(0.25, 1)
    for cell in board.cells:
        is_touched = math.dist(middle(cell), (x, y)) < 0.12 + 0.3 * size
        # Part of a pointer can pass for a stroke, so print that one touches must never be certain.
        if is_touched and board.labels[cell][COLUMNS["content"]] == Content.PRINT and chance(0.5):
            is_letter = board.labels[cell][COLUMNS["letter"]] != UNKNOWN
            board.label(cell, **({"letter": random.randint(1, 26)} if is_letter else {"units": random.randrange(10)}))
    if chance(0.7):
        board.pen.sprite(x, y, random.choice(board.assets.pointers), size)
        return
    arrow = [(0, 0), (0, 0.84), (0.21, 0.66), (0.37, 1), (0.5, 0.95), (0.35, 0.62), (0.6, 0.62)]
    points = [(x + (u - 0.3) * size, y + (v - 0.5) * size) for u, v in arrow]
    inside, outline = random.sample([BLACK, WHITE], 2)
    board.pen.polygon(points, inside)
    board.pen.polygon(points, outline, scale(0.012, 0.04))


def cover(board: Board) -> None:
    if chance(0.06):
        board.pen.box(
            (-3, -3, board.size + 3, board.size + 3),
            random.choice([BLACK, BLACK, WHITE]),
            alpha=random.uniform(0.1, 0.55),
        )
    for _ in range(0 if board.is_paper else random.choices([0, 1, 2], [68, 19, 13])[0]):
        panel(board)
    is_noted = (board.labels[..., COLUMNS["content"]] == Content.NOTES).any()
    for _ in range(0 if board.is_paper else sum(chance(0.3 if is_noted else 0.05) for _ in range(2))):
        card(board)
    for _ in range(0 if board.is_paper else random.choices([0, 1, 3], [62, 22, 16])[0]):
        pointer(board)


def jpeg(image: Image.Image, quality: float) -> Image.Image:
    data = io.BytesIO()
    image.save(data, "JPEG", quality=int(quality))
    return Image.open(data).convert("RGB")


def resized(image: Image.Image, factor: float) -> Image.Image:
    method = random.choice(
        [Image.Resampling.LANCZOS, Image.Resampling.BICUBIC, Image.Resampling.BILINEAR, Image.Resampling.BOX]
    )
    return image.resize((max(8, round(image.width * factor)), max(8, round(image.height * factor))), method)


def filtered(image: Image.Image) -> Image.Image:
    """A night light, greyscale, a colour-blindness filter, a negative, or a GIF's few colours."""
    what = random.random()
    if what < 0.3:
        red, green, blue = random.choice(NIGHT_LIGHTS)
        return image.convert("RGB", (red, 0, 0, 0, 0, green, 0, 0, 0, 0, blue, 0))
    if what < 0.5:
        return image.convert("L").convert("RGB")
    if what < 0.65:
        return image.convert("RGB", (0.37, 0.86, -0.23, 0, 0.28, 0.67, 0.05, 0, -0.01, 0.04, 0.97, 0))
    if what < 0.75:
        return ImageOps.invert(image)
    return image.convert("P", dither=random.choice([Image.Dither.FLOYDSTEINBERG] * 3 + [Image.Dither.NONE])).convert(
        "RGB"
    )


def photographed(image: Image.Image, pitch: float, is_paper: bool) -> Image.Image:
    def smooth(cells: float) -> Image.Image:
        side = max(2, int(image.width / pitch / cells))
        values = np.random.standard_normal((side, side)).astype(np.float32)
        return Image.fromarray(values).resize(
            image.size, Image.Resampling.BICUBIC if cells > 1 else Image.Resampling.BILINEAR
        )

    blur = pitch * (random.uniform(0.008, 0.08) if is_paper else scale(0.005, 0.028))
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(blur)), np.float32)
    light = random.uniform(0.45 if is_paper else 0.7, 1) * (1 + scale(0.02, 0.13) * np.asarray(smooth(scale(1.5, 6))))
    if is_paper and chance(0.3):
        light *= 1 - scale(0.03, 0.22) * np.abs(np.asarray(smooth(scale(0.12, 0.8))))
    if is_paper and chance(0.15):
        # A fold, which is in shadow on one side.
        axis = random.randrange(2)
        across = (np.arange(light.shape[axis]) - random.randrange(light.shape[axis])) / (pitch * scale(0.08, 0.6))
        fold = np.exp(-np.abs(across) * np.where(across > 0, 1, random.uniform(1, 5)))
        light *= np.expand_dims(1 - random.uniform(-0.2, 0.5) * fold, 1 - axis).astype(np.float32)
    if not is_paper and chance(0.5):
        angle, period = random.uniform(0, 6.3), scale(0.1, 1) * pitch
        along = [np.arange(length, dtype=np.float32) * 6.3 / period for length in image.size]
        light *= 1 + scale(0.01, 0.06) * np.sin(
            along[0] * np.float32(np.cos(angle)) + along[1][:, None] * np.float32(np.sin(angle))
        )
    pixels = pixels * (light[..., None] * np.array([random.uniform(0.85, 1.05) for _ in range(3)], np.float32))
    if chance(0.35):
        pixels += (255 - pixels) * np.clip(0.25 * np.asarray(smooth(3)), 0, 0.55)[..., None]
    top, left = random.randrange(2048 - image.height), random.randrange(2048 - image.width)
    pixels += scale(0.5, 5) * NOISE[top : top + image.height, left : left + image.width]
    image = Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))
    return jpeg(image.filter(ImageFilter.SHARPEN) if chance(0.2) else image, random.uniform(50, 92))


def degraded(image: Image.Image, pitch: float, board: Board) -> Image.Image:
    """Most boards stay legible. The others teach the network to doubt."""
    least, what = min(board.least_pitch, pitch) if chance(0.8) else 10, random.random()
    if not board.is_paper and chance(0.16):
        image = filtered(image)
    if chance(0.88 if board.is_paper else 0.1):
        factor = min(1, max(scale(26, 56), 1.3 * least) / pitch)
        return photographed(resized(image, factor), pitch * factor, board.is_paper)
    if what < 0.07:
        return jpeg(image, random.uniform(7, 30))
    if what < 0.2:
        return jpeg(image, random.uniform(30, 92))
    if what < 0.29:
        return jpeg(resized(image, max(random.uniform(17, 32), least) / pitch), random.uniform(40, 85))
    if what < 0.41:
        return resized(image, max(scale(10, 32), least) / pitch)
    if what < 0.43:
        grain = scale(2, 10) * np.random.standard_normal((image.height, image.width, 3))
        return Image.fromarray(np.clip(np.asarray(image) + grain, 0, 255).astype(np.uint8))
    return image
