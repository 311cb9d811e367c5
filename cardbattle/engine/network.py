"""The policy and the value: dense layers with one output for each move, and one for the result."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from cardbattle.engine.features import FEATURE_COUNT
from cardbattle.engine.moves import MOVE_COUNT
from gameportal.core.compiler import Array

WIDTHS = FEATURE_COUNT, 192, 128, 128, MOVE_COUNT + 1
WEIGHT_COUNT = sum((inputs + 1) * outputs for inputs, outputs in pairwise(WIDTHS))
# As a logit, it leaves a move no chance at all.
_NEVER = np.float32(-1e9)


class Network:
    def __init__(self, weights: Array) -> None:
        self.weights = weights
        # A matrix and a bias for each layer, in the same memory as `weights`.
        self.layers: list[tuple[Array, Array]] = []
        for inputs, outputs in pairwise(WIDTHS):
            own, weights = np.split(weights, [(inputs + 1) * outputs])
            self.layers.append((own[:-outputs].reshape(inputs, outputs), own[-outputs:]))

    @classmethod
    def untrained(cls, rng: np.random.Generator) -> "Network":
        """Its last layer is zero, so it plays at random and expects an even game."""
        network = cls(np.zeros(WEIGHT_COUNT, np.float32))
        for matrix, _ in network.layers[:-1]:
            matrix[:] = rng.normal(0, np.sqrt(2 / len(matrix)), matrix.shape)
        return network

    @classmethod
    def read(cls, path: Path) -> "Network":
        with path.open("rb") as file, np.load(file) as stored:
            return cls(stored["weights"].astype(np.float32).reshape(WEIGHT_COUNT))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, weights=self.weights.astype(np.float16))

    def activations(self, features: Array) -> list[Array]:
        """The input of each layer, and then the outputs. Each has a row for each position."""
        found = [features]
        for number, (matrix, bias) in enumerate(self.layers, 1):
            sums = found[-1] @ matrix
            sums += bias
            found.append(sums if number == len(self.layers) else np.maximum(sums, 0, out=sums))
        return found

    def outputs(self, features: Array) -> Array:
        return self.activations(features)[-1]


def log_policy(outputs: Array, legal: Array) -> Array:
    """The logarithm of each move's probability."""
    logits = np.where(legal, outputs[:, :MOVE_COUNT], _NEVER)
    logits -= logits.max(axis=1, keepdims=True)
    logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
    return logits


def chances(outputs: Array) -> Array:
    """The mover's chance of winning, a draw counting half."""
    chance: Array = (1 + np.tanh(outputs[:, MOVE_COUNT] / 2)) / 2
    return chance


def sample(log_weights: Array, dice: Array) -> Array:
    """An index for each row, in proportion to its weight. The dice lie in [0, 1)."""
    totals = np.exp(log_weights).cumsum(axis=1, dtype=np.float64)
    indexes: Array = (totals > dice[:, None] * totals[:, -1:]).argmax(axis=1)
    return indexes
