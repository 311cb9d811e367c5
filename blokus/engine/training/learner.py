"""Gradient descent (Adam with weight decay) on batches of lessons."""

import numpy as np

from blokus.engine.compiler import Array, Struct, new_struct
from blokus.engine.policy import PIECE_SCORES
from blokus.engine.shapes import PIECE_COUNT, SIZES
from blokus.engine.training.gradient import SLATE, add_gradient
from blokus.engine.training.symmetry import turned_at_random
from blokus.engine.weights import WEIGHTS, flat

BATCH = 512
_DECAY = 0.03


def untrained(rng: np.random.Generator) -> Struct:
    """Knows only that big pieces are worth a look."""
    weights = new_struct(WEIGHTS)
    for name, scale in (("amounts", 0.08), ("second", 0.1), ("value", 0.02)):
        weights[name] = rng.normal(0, scale, weights[name].shape)
    weights["head"][-1, PIECE_SCORES : PIECE_SCORES + PIECE_COUNT] = SIZES
    return weights


class Learner:
    def __init__(self, weights: Struct) -> None:
        self.weights = weights
        # Running means of the gradient and of its square.
        self.moments = np.zeros((2, len(flat(weights))), np.float32)
        self._gradient, self._slate = new_struct(WEIGHTS), new_struct(SLATE)
        pace = new_struct(WEIGHTS)
        flat(pace)[:] = 1
        # Hundreds of marks are on at once and move together; a pattern is seen rarely.
        pace["marks"], pace["patterns"] = 0.3, 3
        self._pace = flat(pace)

    def losses(self, lessons: Array) -> tuple[float, float]:
        flat(self._gradient)[:] = 0
        return add_gradient(lessons, self.weights, self._slate, self._gradient)

    def study(self, lessons: Array, steps: int, rate: float, rng: np.random.Generator) -> None:
        weights, (mean, square) = flat(self.weights), self.moments
        for _ in range(steps):
            self.losses(turned_at_random(lessons[rng.integers(len(lessons), size=BATCH)], rng))
            gradient = flat(self._gradient) / BATCH
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weights -= rate * (self._pace * mean / (np.sqrt(square) + 1e-6) + _DECAY * weights)
            # Numbers that decay towards zero would become denormal, and very slow.
            for vector in (weights, mean, square):
                vector[np.abs(vector) < 1e-20] = 0
