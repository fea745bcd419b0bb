"""Teaches trained weights the last kind of board in `labels.py`, and leaves what they say of the others as it was.

grow.py FOLDER STEPS WEIGHTS WEIGHTS_TO_START_FROM

The last hidden layer grows to `network.LAST` units. Only the new units and the new output learn.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import network
from labels import TILE_HEADS, Kind
from train import WEIGHTS, losses, stored

NEW = max(Kind)
# The new kind's place among the outputs.
PLACE = sum(TILE_HEADS.values()) + NEW
TILES, RATE = 1000, 0.003
# On other boards the new kind must trail by these log odds, and a change to any old output costs this much.
TRAIL, CHANGE = 4.0, 0.3


def lessons(layers: list[network.Layer], folder: Path) -> list[tuple[Tensor, Tensor, Tensor]]:
    """For a few grids of one size: what the old layers know of each tile, the tiles' labels, and the grids'."""
    found = []
    for grids in stored(folder):
        for part in np.array_split(grids, 1 + grids["fills"][..., 0].size // TILES):
            pixels, fills, labels, wholes = (torch.tensor(part[name]) for name in ("pixels", "fills", "labels", "grid"))
            following = iter(layers)
            owned, seen = network.by_encoder(following), network.windows(pixels.float())
            with torch.no_grad():
                encoded = list(map(network.encode, network.ENCODERS, owned, seen))
                found.append((network.in_context(following, encoded, fills.float()).half(), labels, wholes))
    return found


def spliced(old: Tensor, new: Tensor, axis: int) -> Tensor:
    """The old outputs, with the new one in its place."""
    before, after = old.tensor_split([PLACE], axis)
    return torch.cat([before, new, after], axis)


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    layers, steps = network.parsed(Path(sys.argv[4]).read_bytes()), int(sys.argv[2])
    old_hidden, old_last = ((weights.detach(), biases.detach()) for weights, biases in layers[-2:])
    added = network.LAST - len(old_hidden[0])
    hidden, kind = network.layer(old_hidden[0].shape[1], added, 0.5), network.layer(network.LAST, 1, 0.1)
    changes = torch.zeros(len(old_last[0]), added, requires_grad=True)
    # A row is stored with one scale, so a larger weight would round the old ones anew.
    largest = old_last[0].abs().amax(1, keepdim=True)
    optimiser = torch.optim.AdamW([*hidden, *kind, changes], weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.05)
    known, totals = lessons(layers, Path(sys.argv[1])), defaultdict[str, float](float)
    for step in range(1, steps + 1):
        context, labels, wholes = random.choice(known)
        old, new = (functional.linear(context.float(), *layer).relu() for layer in (old_hidden, hidden))
        change, is_new = functional.linear(new, changes), wholes[:, 0] == NEW
        logit = functional.linear(torch.cat([old, new], -1), *kind) + TRAIL * ~is_new[:, None, None, None]
        outputs = spliced(functional.linear(old, *old_last) + change, logit, -1)
        found = losses(outputs[is_new], labels[is_new], wholes[is_new]) if is_new.any() else {}
        if not is_new.all():
            kinds = outputs[~is_new][:, 1:-1, 1:-1, PLACE - NEW : PLACE + 1].mean((1, 2))
            found["other"] = WEIGHTS["kind"] * -kinds.log_softmax(1)[:, :NEW].logsumexp(1).mean()
            found["change"] = CHANGE * change[~is_new].abs().sum(-1).mean()
        torch.stack([WEIGHTS[name] * loss for name, loss in found.items()]).sum().backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        changes.data.clamp_(-largest, largest)
        for name, loss in found.items():
            totals[name] += loss.item()
        if step % 1000 == 0:
            print(step, *(f"{name} {total:.1f}" for name, total in totals.items()), flush=True)
            totals.clear()
    layers[-2] = (torch.cat([old_hidden[0], hidden[0]]), torch.cat([old_hidden[1], hidden[1]]))
    layers[-1] = (spliced(torch.cat([old_last[0], changes], 1), kind[0], 0), spliced(old_last[1], kind[1], 0))
    Path(sys.argv[3]).write_bytes(network.serialised(layers, network.kernels()))


if __name__ == "__main__":
    main()
