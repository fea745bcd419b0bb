"""Trains the encoder that reads a board of letters, and writes its weights. It starts from the one that reads digits.

letters.py FOLDER STEPS WEIGHTS LETTERS
"""

import sys
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

import network
from labels import COLUMNS, LETTER_HEADS, UNKNOWN
from network import LETTERS
from train import stored

BATCH, RATE = 128, 0.003


def lesson(folder: Path) -> tuple[Tensor, Tensor]:
    """Every window that has a letter or a wall in it, and its answers."""
    windows, answers = [], []
    for grids in stored(folder):
        labels = torch.from_numpy(grids["labels"])[:, 1:-1, 1:-1].flatten(0, 2)
        labels = labels[:, [COLUMNS[name] for name in LETTER_HEADS]]
        is_kept = labels[:, 0] != UNKNOWN
        windows.append(network.close_looks(LETTERS, torch.from_numpy(grids["pixels"]))[is_kept])
        answers.append(labels[is_kept].long())
    return torch.cat(windows), torch.cat(answers)


def main() -> None:
    torch.manual_seed(0)
    (windows, answers), steps = lesson(Path(sys.argv[1])), int(sys.argv[2])
    digits = network.by_encoder(iter(network.parsed(Path(sys.argv[3]).read_bytes())))[1]
    encoder = [*digits[:-1], network.new_encoder(LETTERS)[-1]]
    head = network.layer(LETTERS.convolutions[-1][2], sum(LETTER_HEADS.values()), 0.1)
    optimiser = torch.optim.AdamW([part for layer in (*encoder, head) for part in layer], weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.05)
    totals = torch.zeros(len(LETTER_HEADS))
    for step in range(1, steps + 1):
        drawn = torch.randint(len(windows), (BATCH,))
        values = windows[drawn].float()
        # Light and dark are swapped in a part of them.
        values[: BATCH // 8, ..., :4] *= -1
        outputs = functional.linear(network.encode(LETTERS, encoder, network.evened(values)), *head)
        pairs = zip(outputs.split(list(LETTER_HEADS.values()), -1), answers[drawn].T)
        losses = torch.stack([functional.cross_entropy(*pair) for pair in pairs])
        losses.sum().backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        totals += losses.detach()
        if step % 1000 == 0:
            print(step, *(f"{name} {total:.1f}" for name, total in zip(LETTER_HEADS, totals.tolist())), flush=True)
            totals.zero_()
    kernels = [(kernel, stride) for kernel, stride, _ in LETTERS.convolutions]
    Path(sys.argv[4]).write_bytes(network.serialised([*encoder, head], [*kernels, (1, 1)]))


if __name__ == "__main__":
    main()
