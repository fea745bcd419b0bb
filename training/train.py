"""Trains the built-in digit classifier. `scripts/train-digits` runs it; docs/digits.md describes the method."""

import argparse
import math
import subprocess
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from samples import NO_CHARACTER, Sampler

Floats: TypeAlias = NDArray[np.float32]
Labels: TypeAlias = NDArray[np.int64]

SEED = 1
SAMPLES = 220_000
HELD_OUT = 10_000
HIDDEN = [256, 96]
EPOCHS = 14
BATCH = 512
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.05
# The share of features that each step hides, so that no one stroke decides a character.
DROPOUT = 0.08


class Network:
    """Fully connected layers with a ReLU between them."""

    def __init__(self, sizes: list[int], random: np.random.Generator) -> None:
        shapes = list(zip(sizes, sizes[1:]))
        self.weights = [random.normal(0, math.sqrt(2 / shape[0]), shape).astype(np.float32) for shape in shapes]
        self.biases = [np.zeros(outputs, np.float32) for _, outputs in shapes]

    def activations(self, features: Floats) -> list[Floats]:
        """The input of each layer, and then the scores."""
        values = [features]
        for weights, biases in zip(self.weights, self.biases):
            scores = values[-1] @ weights + biases
            values.append(scores if weights is self.weights[-1] else np.maximum(scores, 0))
        return values

    def gradients(self, features: Floats, labels: Labels) -> list[Floats]:
        """Of the cross-entropy, for the weights and then the biases."""
        *inputs, scores = self.activations(features)
        error = softmax(scores)
        error[np.arange(len(labels)), labels] -= 1
        error /= len(labels)
        of_weights: list[Floats] = []
        of_biases: list[Floats] = []
        for layer in reversed(range(len(inputs))):
            of_weights.insert(0, inputs[layer].T @ error)
            of_biases.insert(0, error.sum(axis=0))
            if layer > 0:
                error = (error @ self.weights[layer].T) * (inputs[layer] > 0)
        return of_weights + of_biases

    def to_bytes(self) -> bytes:
        """In the layout that classifier.rs describes."""
        parts = []
        for weights, biases in zip(self.weights, self.biases):
            scales = np.abs(weights).max(axis=0).clip(1e-9) / 127
            parts += [scales.astype("<f4"), biases.astype("<f4"), np.round(weights / scales).astype(np.int8)]
        return b"".join(part.tobytes() for part in parts)


def softmax(scores: Floats) -> Floats:
    # The floor keeps out denormal numbers, which are very slow.
    odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -25))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def make_samples(fonts: Path, extractor: Path) -> tuple[Floats, Labels]:
    sampler = Sampler(fonts, SEED)
    print(f"{len(sampler.families)} font families, {sum(len(set(paths)) for paths in sampler.families)} fonts")
    labels, pictures = zip(*(sampler.sample() for _ in range(SAMPLES + HELD_OUT)))
    output = subprocess.run([extractor], input=b"".join(pictures), stdout=subprocess.PIPE, check=True).stdout
    return np.frombuffer(output, "<f4").reshape(len(labels), -1), np.array(labels)


def train(features: Floats, labels: Labels) -> Network:
    """By AdamW on standardised features. The network that is returned takes them as they are."""
    random = np.random.default_rng(SEED)
    mean, spread = features[:20_000].mean(axis=0), features[:20_000].std(axis=0) + 0.05
    standard = (features - mean) / spread
    kept = (random.random((8 * BATCH, len(mean))) >= DROPOUT).astype(np.float32) / (1 - DROPOUT)
    network = Network([len(mean), *HIDDEN, NO_CHARACTER + 1], random)
    parameters = network.weights + network.biases
    moments = [(np.zeros_like(values), np.zeros_like(values)) for values in parameters]
    order = np.concatenate([random.permutation(len(labels)) for _ in range(EPOCHS)])
    steps = len(order) // BATCH
    for step in range(steps):
        batch = order[step * BATCH :][:BATCH]
        rate = LEARNING_RATE * min((step + 1) / 300, (1 + math.cos(math.pi * step / steps)) / 2)
        gradients = network.gradients(standard[batch] * kept[random.integers(7 * BATCH) :][:BATCH], labels[batch])
        for values, gradient, (first, second) in zip(parameters, gradients, moments):
            first += 0.1 * (gradient + 1e-15 - first)
            second += 0.01 * (gradient * gradient + 1e-15 - second)
            values -= rate * (first / np.sqrt(second) + WEIGHT_DECAY * values)
    network.weights[0] /= spread[:, None]
    network.biases[0] -= mean @ network.weights[0]
    return network


def report(network: Network, features: Floats, labels: Labels) -> None:
    chosen = network.activations(features)[-1].argmax(axis=1)
    is_other = labels == NO_CHARACTER
    groups = {"digits": labels < 10, "letters": (labels >= 10) & ~is_other, "others": is_other}
    for name, group in groups.items():
        print(f"{name}: {(chosen == labels)[group].mean():.2%} of {group.sum()} held-out samples are right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder of fonts")
    parser.add_argument("extractor", type=Path, help="the built digit_features example")
    parser.add_argument("weights", type=Path, help="the file to write")
    arguments = parser.parse_args()
    features, labels = make_samples(arguments.fonts, arguments.extractor)
    network = train(features[:SAMPLES], labels[:SAMPLES])
    report(network, features[SAMPLES:], labels[SAMPLES:])
    draft = arguments.weights.with_suffix(".part")
    draft.write_bytes(network.to_bytes())
    draft.replace(arguments.weights)


if __name__ == "__main__":
    main()
