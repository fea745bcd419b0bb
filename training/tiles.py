"""Cuts a straightened picture into the network's input, as `src/vision/tiles.rs` does."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from labels import COLUMNS, GRID_HEADS

# Pixels a cell, and a tile's side: its cell and the lines to its right and below.
PITCH, TILE = 48, 56
# Each square of 2×2 pixels has four values of brightness and two of colour.
CHANNELS = 6
# Stored values are this many times the network's.
STORED = 60
# What is outside the picture is a chessboard of single pixels, which no picture is once it has been resampled.
OUTSIDE = (40, -40, -40, 40, 0, 0)
STEPS = np.arange(-255, 256)
# Faint lines count for nearly as much as black ones.
COMPANDED = np.round(STORED * STEPS / np.sqrt(np.abs(STEPS) + 8) / 8).astype(np.int8)


def record(size: int) -> np.dtype[np.void]:
    """One grid as it is stored, with a ring of tiles around it."""
    ring = (size + 2, size + 2)
    fields = [
        ("pixels", (*ring, TILE // 2, TILE // 2, CHANNELS)),
        ("fills", (*ring, 3)),
        ("labels", (*ring, len(COLUMNS))),
    ]
    return np.dtype([(name, np.int8, shape) for name, shape in [*fields, ("grid", (len(GRID_HEADS),))]])


def cut(image: Image.Image, rows: slice, columns: slice) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Each tile less its median colour, and that colour. The picture holds these rows and columns of 2×2 pixels."""
    bands = image.convert("YCbCr").split()
    bright, half = np.asarray(bands[0]), image.width // 2
    planes = [bright[row::2, col::2] for row in range(2) for col in range(2)] + [
        np.asarray(band.reduce(2)) for band in bands[1:]
    ]
    window, step = (TILE // 2, TILE // 2), PITCH // 2
    margins = [(span.start, half - span.stop) for span in (rows, columns)]
    tiles = sliding_window_view(np.pad(np.stack(planes)[:, rows, columns], [(0, 0), *margins], "edge"), window, (1, 2))[
        :, ::step, ::step
    ]
    probes = tiles[[0, 4, 5], :, :, 2:step:3, 2:step:3]
    fills = np.sort(probes.reshape(*probes.shape[:3], -1))[..., 32].astype(np.int16)
    pixels = COMPANDED.take(tiles + (255 - fills[[0, 0, 0, 0, 1, 2], ..., None, None]))
    pixels, fills = np.moveaxis(pixels, 0, -1), np.moveaxis(fills - 128, 0, -1).astype(np.int8)
    outside = np.ones((half, half), bool)
    outside[rows, columns] = False
    if outside.any():
        beyond = sliding_window_view(outside, window)[::step, ::step]
        pixels[beyond] = OUTSIDE
        fills[beyond[:, :, step // 2, step // 2]] = 0
    return pixels, fills
