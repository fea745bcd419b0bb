"""The network, and the file that `src/vision/layer.rs` reads it from.

Encoders look at each tile alone: one at all of it, and two more closely at its middle and at its sides. A few blocks
then let each tile see its neighbours and the whole grid.
"""

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import torch
from torch import Tensor
from torch.nn import functional

from labels import GRID_HEADS, LOOK, OFFSETS, TILE_HEADS
from tiles import CHANNELS, STORED

# A layer's weights, a row for each output, and its biases.
Layer: TypeAlias = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Encoder:
    # The side of the windows that it looks at, and the top left corner of each in a tile.
    side: int
    corners: list[tuple[int, int]]
    # Each convolution's kernel, stride and channels. The last spans all that is left of the window.
    convolutions: list[tuple[int, int, int]]


ENCODERS = [
    Encoder(28, [(0, 0)], [(4, 2, 24), (3, 2, 48), (3, 1, 64), (4, 1, 160)]),
    Encoder(16, [(4, 4)], [(2, 1, 16), (3, 2, 32), (3, 1, 48), (3, 2, 64), (2, 1, 96)]),
    Encoder(8, [(8, 20), (20, 8)], [(3, 1, 16), (3, 1, 32), (4, 1, 24)]),
]
# It reads the cells of a board of letters, and has a file of its own.
LETTERS = Encoder(20, [(2, 2)], [(2, 1, 16), (3, 2, 32), (3, 1, 48), (3, 2, 64), (3, 1, 96)])
WIDTH, HIDDEN, BLOCKS, LAST = 112, 64, 3, 256
# Weights are stored for this many outputs at a time, and within those for this many inputs.
BLOCK, QUAD = 16, 4
OUTPUTS = sum(TILE_HEADS.values()) + sum(GRID_HEADS.values()) + len(OFFSETS) + LOOK


def layer(inputs: int, outputs: int, gain: float = 1.4) -> Layer:
    weights = torch.randn(outputs, inputs) * gain / inputs**0.5
    return weights.requires_grad_(), torch.zeros(outputs, requires_grad=True)


def new_encoder(encoder: Encoder) -> list[Layer]:
    channels = [CHANNELS, *(outputs for _, _, outputs in encoder.convolutions)]
    return [layer(kernel**2 * inputs, outputs) for (kernel, _, outputs), inputs in zip(encoder.convolutions, channels)]


def new() -> list[Layer]:
    layers = [layer for encoder in ENCODERS for layer in new_encoder(encoder)]
    features = sum(len(encoder.corners) * encoder.convolutions[-1][2] for encoder in ENCODERS) + 3
    layers.append(layer(features, WIDTH, 1))
    for _ in range(BLOCKS):
        layers += [layer(9 * WIDTH, HIDDEN), layer(2 * WIDTH, HIDDEN, 0.3), layer(HIDDEN, WIDTH, 0.3)]
    return [*layers, layer(WIDTH + features, LAST), layer(LAST, OUTPUTS, 0.1)]


def convolve(values: Tensor, layer: Layer, kernel: int, stride: int = 1, padding: int = 0) -> Tensor:
    """Channels come last, in the values and in each row of weights."""
    weights, biases = layer
    kernels = weights.view(len(weights), kernel, kernel, -1).permute(0, 3, 1, 2)
    return functional.conv2d(values.permute(0, 3, 1, 2), kernels, biases, stride, padding).permute(0, 2, 3, 1)


def normalised(values: Tensor) -> Tensor:
    return values * (values.square().mean(-1, keepdim=True) + 0.01).rsqrt()


def close_looks(encoder: Encoder, pixels: Tensor) -> Tensor:
    """The windows of some grids' tiles inside the ring."""
    side = encoder.side
    parts = [pixels[:, 1:-1, 1:-1, top : top + side, left : left + side] for top, left in encoder.corners]
    return torch.stack(parts, 3).view(-1, side, side, CHANNELS)


def evened(windows: Tensor) -> Tensor:
    """Each close look less its mean, and with its contrast evened."""
    values = windows.flatten(1, 2)
    means = values.mean(1, keepdim=True)
    means[..., :4] = means[..., :4].mean(-1, keepdim=True)
    values = (values - means).flatten(1)
    spread = torch.linalg.vector_norm(values, dim=1, keepdim=True) / values.shape[1] ** 0.5
    return (values * (0.5 * STORED / (spread + 0.1 * STORED))).view(windows.shape)


def by_encoder(following: Iterator[Layer]) -> list[list[Layer]]:
    return [[next(following) for _ in encoder.convolutions] for encoder in ENCODERS]


def encode(encoder: Encoder, layers: list[Layer], values: Tensor) -> Tensor:
    """A row for each window."""
    (weights, biases), *between, last = layers
    for layer, (kernel, stride, _) in zip([(weights / STORED, biases), *between], encoder.convolutions):
        values = convolve(values, layer, kernel, stride).relu_()
    return normalised(functional.linear(values.flatten(1), *last)).relu()


def windows(pixels: Tensor) -> list[Tensor]:
    """What each encoder sees of some grids."""
    return [pixels.flatten(0, 2), *(evened(close_looks(close, pixels)) for close in ENCODERS[1:])]


def in_context(following: Iterator[Layer], encoded: list[Tensor], fills: Tensor) -> Tensor:
    """What is known of each tile of some grids, from what each encoder made of their tiles, and those tiles' colours."""
    grids, side = fills.shape[:2]
    close = torch.cat([rows.view(grids, side - 2, side - 2, -1) for rows in encoded[1:]], -1)
    parts = [encoded[0].view(grids, side, side, -1), functional.pad(close, (0, 0, 1, 1, 1, 1)), fills / 128]
    features = torch.cat(parts, -1)
    state = functional.linear(features, *next(following))
    for _ in range(BLOCKS):
        level = normalised(state)
        inner = level[:, 1:-1, 1:-1]
        whole = torch.cat([inner.mean((1, 2), keepdim=True), inner.amax((1, 2), keepdim=True)], -1)
        hidden = convolve(level, next(following), 3, 1, 1) + functional.linear(whole, *next(following))
        state = state + functional.linear(hidden.relu(), *next(following))
    return torch.cat([normalised(state), features], -1)


def judge(following: Iterator[Layer], encoded: list[Tensor], fills: Tensor) -> Tensor:
    """The outputs for some grids of one size."""
    last = functional.linear(in_context(following, encoded, fills), *next(following))
    return functional.linear(last.relu(), *next(following)).float()


def kernels() -> list[tuple[int, int]]:
    """Each layer's kernel and stride."""
    convolutions = [(kernel, stride) for encoder in ENCODERS for kernel, stride, _ in encoder.convolutions]
    return [*convolutions, (1, 1), *[(3, 1), (1, 1), (1, 1)] * BLOCKS, (1, 1), (1, 1)]


def serialised(layers: list[Layer], kernels: list[tuple[int, int]]) -> bytes:
    """For each layer: its shape, a scale and a bias for each output, and 8-bit weights in the order of their use."""
    data = b""
    for (weights, biases), (kernel, stride) in zip(layers, kernels, strict=True):
        rows = weights.detach().view(len(weights), kernel, -1)
        data += struct.pack("<4I", kernel, stride, rows.shape[2] // kernel, len(rows))
        rows = functional.pad(rows, (0, -rows.shape[2] % QUAD, 0, 0, 0, -len(rows) % BLOCK))
        scales = rows.abs().amax((1, 2)).clamp(min=1e-9) / 127
        data += scales.numpy().tobytes() + functional.pad(biases.detach(), (0, -len(biases) % BLOCK)).numpy().tobytes()
        levels = (rows / scales[:, None, None]).round().to(torch.int8)
        data += levels.view(len(rows) // BLOCK, BLOCK, -1, 2, 2).permute(0, 2, 1, 4, 3).numpy().tobytes()
    return data


def parsed(data: bytes) -> list[Layer]:
    """The opposite of `serialised`."""
    layers, stream = [], io.BytesIO(data)
    while shape := stream.read(16):
        kernel, _, channels, outputs = struct.unpack("<4I", shape)
        padded, run = outputs + -outputs % BLOCK, kernel * channels
        scales, biases = torch.frombuffer(bytearray(stream.read(8 * padded)), dtype=torch.float32).view(2, -1)
        levels = torch.frombuffer(bytearray(stream.read(padded * kernel * (run + -run % QUAD))), dtype=torch.int8)
        rows = levels.view(padded // BLOCK, -1, BLOCK, 2, 2).permute(0, 2, 1, 4, 3).reshape(padded, kernel, -1)
        weights = (rows * scales[:, None, None])[:outputs, :, :run].flatten(1)
        layers.append((weights.clone().requires_grad_(), biases[:outputs].clone().requires_grad_()))
    return layers
