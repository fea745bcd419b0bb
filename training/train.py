"""Trains the network on the tiles that `paint.py` stored, and writes its weights.

train.py FOLDER STEPS WEIGHTS [WEIGHTS_TO_START_FROM]
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

import network
from labels import COLUMNS, GRID_HEADS, LOOK, OFFSETS, TILE_HEADS, UNKNOWN, Content, Line
from tiles import record

# A step takes this many groups of grids, each of one size and about this many tiles.
GROUPS, TILES = 2, 480
# Most tiles teach an encoder nothing, so it learns from only this many of a group.
DRAWN = 80
RATE, DECAY = 0.004, 0.08
# What each question counts for. The rarer its answers, the less a sum over tiles would say of it.
WEIGHTS = defaultdict(
    lambda: 1.0,
    {
        "foreign": 2.0,
        "units": 3.0,
        "board": 0.5,
        "sun": 0.5,
        "kind": 0.08,
        "turn": 0.03,
        "offset": 20.0,
        "look": 0.7,
        "tens": 2.0,
        "badge": 2.0,
    },
)
# Two tiles are as likely as not to have one look at this squared distance.
SAME_LOOK = 8.0
# The steps that each encoder which looks closely takes alone.
FIRST_STEPS = 7000


def stored(folder: Path) -> Iterator[NDArray[np.void]]:
    """The grids of each file."""
    for path in sorted(folder.glob("*.tiles")):
        yield np.fromfile(path, record(int(path.name.split("-")[0])))


def groups(folder: Path) -> Iterator[NDArray[np.void]]:
    """For ever, in a new order each time through the files."""
    while True:
        batches = []
        for path in sorted(folder.glob("*.tiles")):
            size = int(path.name.split("-")[0])
            count, step = path.stat().st_size // record(size).itemsize, max(1, round(TILES / (size + 2) ** 2))
            first = random.randrange(step)
            batches += [(path, size, start, step) for start in range(first, count - step + 1, step)]
        random.shuffle(batches)
        for path, size, start, step in batches:
            yield np.fromfile(path, record(size), step, offset=start * record(size).itemsize)


def look_loss(looks: Tensor, labels: Tensor) -> Tensor:
    """Over every pair of labelled tiles in one grid."""
    known = labels != UNKNOWN
    pairs = known[:, :, None] & known[:, None]
    lengths = looks.square().sum(-1)
    apart = lengths[:, :, None] + lengths[:, None] - 2 * looks @ looks.mT
    same = (labels[:, :, None] == labels[:, None]).float()
    weights = pairs / known.sum(1).clamp(min=1)[:, None, None]
    return functional.binary_cross_entropy_with_logits(SAME_LOOK - apart, same, weights, reduction="sum")


def losses(outputs: Tensor, labels: Tensor, wholes: Tensor) -> dict[str, Tensor]:
    names = [*TILE_HEADS, *GRID_HEADS, "offset", "look"]
    heads = dict(zip(names, outputs.split([*TILE_HEADS.values(), *GRID_HEADS.values(), len(OFFSETS), LOOK], -1)))
    labels, count = labels.long(), labels[..., 0].numel()
    found = {
        name: functional.cross_entropy(heads[name].flatten(0, 2), labels[..., COLUMNS[name]].flatten(), reduction="sum")
        / count
        for name in TILE_HEADS
    }
    for nth, name in enumerate(GRID_HEADS):
        found[name] = functional.cross_entropy(
            heads[name][:, 1:-1, 1:-1].mean((1, 2)), wholes[:, nth].long(), reduction="sum"
        ) / len(wholes)
    offsets = labels[..., [COLUMNS[name] for name in OFFSETS]]
    found["offset"] = (
        functional.huber_loss(heads["offset"], offsets / 100, "none", 0.1) * (offsets != UNKNOWN)
    ).sum() / count
    found["look"] = look_loss(heads["look"].flatten(1, 2), labels[..., COLUMNS["look"]].flatten(1)) / count
    return found


def draw(sizes: Tensor) -> tuple[Tensor, Tensor]:
    """The larger a size, the likelier it is drawn. The weights make a sum over those an estimate of the sum over all."""
    priorities, order = (sizes / (1 - torch.rand(len(sizes)))).topk(DRAWN + 1)
    return order[:-1], (priorities[-1] / sizes[order[:-1]].clamp(min=1e-20)).clamp(min=1)


def learn(layers: list[network.Layer], grids: NDArray[np.void]) -> dict[str, Tensor]:
    """Adds the gradient for some grids, and gives their losses."""
    pixels, fills, labels, wholes = (torch.from_numpy(grids[name]) for name in ("pixels", "fills", "labels", "grid"))
    pixels, fills = pixels.bfloat16(), fills.bfloat16()
    # Light and dark are swapped in a part of the grids.
    for flipped in (nth for nth in range(len(grids)) if random.random() < 0.2):
        pixels[flipped, ..., :4] *= -1
        fills[flipped, ..., 0] *= -1
    following = iter(layers)
    owned = network.by_encoder(following)
    seen = network.windows(pixels)
    with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
        with torch.no_grad():
            encoded = list(map(network.encode, network.ENCODERS, owned, seen))
        outputs = network.judge(following, [rows.requires_grad_() for rows in encoded], fills)
    found = losses(outputs, labels, wholes)
    torch.stack([WEIGHTS[name] * loss for name, loss in found.items()]).sum().backward()
    for encoder, own, windows, rows in zip(network.ENCODERS, owned, seen, encoded):
        drawn, weights = draw(rows.grad.float().norm(dim=1))
        with torch.autocast("cpu", torch.bfloat16):
            again = network.encode(encoder, own, windows[drawn])
        again.backward(rows.grad[drawn] * weights[:, None])
    return found


def descend(layers: list[network.Layer], steps: int, rate: float = RATE) -> Iterator[int]:
    """Counts the steps. After each it follows the gradient, at a rate that falls to nothing."""
    matrices, others = [weights for weights, _ in layers[:-1]], [layers[-1][0], *(biases for _, biases in layers)]
    optimisers = [
        torch.optim.Muon(matrices, RATE, DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, RATE, (0.9, 0.99), weight_decay=0, fused=True),
    ]
    for step in range(1, steps + 1):
        yield step
        torch.nn.utils.clip_grad_norm_(matrices + others, 2.0)
        for optimiser, share in zip(optimisers, (1, 0.4)):
            optimiser.param_groups[0]["lr"] = share * rate * min(step / 100, 1.005 - step / steps)
            optimiser.step()
            optimiser.zero_grad()


def prepare(layers: list[network.Layer], folder: Path) -> None:
    """Few tiles hold print or a sign, so the encoders that look closely first learn from those alone."""
    _, middle, sides = network.ENCODERS
    questions = [COLUMNS[name] for name in ("content", "badge", "tens", "units")]
    lessons: list[list[tuple[Tensor, Tensor]]] = [[], []]
    for grids in stored(folder):
        pixels, labels = (
            torch.from_numpy(grids["pixels"]),
            torch.from_numpy(grids["labels"])[:, 1:-1, 1:-1].flatten(0, 2),
        )
        answers = labels[:, questions]
        is_kept = (
            (answers[:, 0] == Content.PRINT)
            | (answers[:, 1] > 0)
            | (answers[:, 0] > 0) & (torch.rand(len(answers)) < 0.3)
        )
        is_kept |= (answers[:, 0] == 0) & (torch.rand(len(answers)) < 0.04)
        lessons[0].append((network.close_looks(middle, pixels)[is_kept], answers[is_kept]))
        answers = labels[:, [COLUMNS["right"], COLUMNS["down"]]].reshape(-1, 1)
        is_sign = (answers[:, 0] == Line.EQUAL) | (answers[:, 0] == Line.CROSS)
        is_kept = is_sign | (answers[:, 0] >= 0) & (torch.rand(len(answers)) < 0.08)
        lessons[1].append((network.close_looks(sides, pixels)[is_kept], answers[is_kept]))
    classes = [[TILE_HEADS[name] for name in ("content", "badge", "tens", "units")], [len(Line)]]
    for encoder, own, lesson, widths in zip((middle, sides), network.by_encoder(iter(layers))[1:], lessons, classes):
        windows, answers = (torch.cat(parts) for parts in zip(*lesson))
        head = network.layer(encoder.convolutions[-1][2], sum(widths), 0.1)
        for step in descend([*own, head], FIRST_STEPS):
            drawn = torch.randint(len(windows), (256,))
            values = windows[drawn].bfloat16()
            values[:80, ..., :4] *= -1
            with torch.autocast("cpu", torch.bfloat16):
                outputs = functional.linear(network.encode(encoder, own, network.evened(values)), *head).float()
            pairs = zip(outputs.split(widths, -1), answers[drawn].long().T)
            found = torch.stack([functional.cross_entropy(*pair, reduction="sum") for pair in pairs]) / len(drawn)
            found.sum().backward()
            if step % 1000 == 0:
                print(step, *(f"{loss:.3f}" for loss in found.tolist()), flush=True)


def train(layers: list[network.Layer], folder: Path, steps: int, rate: float) -> None:
    source, totals = groups(folder), defaultdict[str, float](float)
    for step in descend(layers, steps, rate):
        for _ in range(GROUPS):
            for name, loss in learn(layers, next(source)).items():
                totals[name] += loss.item() / GROUPS
        if step % 1000 == 0:
            print(step, *(f"{name} {total:.1f}" for name, total in totals.items()), flush=True)
            totals.clear()


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    folder, steps = Path(sys.argv[1]), int(sys.argv[2])
    if len(sys.argv) > 4:
        layers = network.parsed(Path(sys.argv[4]).read_bytes())
        train(layers, folder, steps, RATE / 6)
    else:
        layers = network.new()
        prepare(layers, folder)
        train(layers, folder, steps, RATE)
    Path(sys.argv[3]).write_bytes(network.serialised(layers, network.kernels()))


if __name__ == "__main__":
    main()
