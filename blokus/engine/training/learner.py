"""Gradient descent (Adam with weight decay) on batches of lessons."""

import numpy as np

from blokus.engine.compiler import kernel
from blokus.engine.training.gradient import SLATE, add_gradient
from blokus.engine.training.symmetry import turned_at_random
from blokus.engine.weights import BASIC, ROLES, WEIGHTS, flat, read
from gameportal.core.compiler import Array, Struct, new_struct

BATCH = 256
_DECAY = 0.05
# The weights that play are a running mean, which is steadier than the latest.
_AVERAGING = 0.002
# The basic weights have little left to learn. Hundreds of marks are on at once and move
# together; a pattern is seen rarely.
_PACES = {"marks": 0.05, "patterns": 0.7, "amounts": 0.25, "second": 0.25, "value": 0.25}
_PACES |= {"head": 0.25, "context": 0.5, "taps": 2, "vectors": 1.5}


def with_new_tower(rng: np.random.Generator) -> Struct:
    """Judges as the basic weights do, because nothing listens to the tower yet."""
    weights = new_struct(WEIGHTS)
    flat(weights)[:] = flat(read(BASIC))
    for name, scale in (("vectors", 0.1), ("context", 0.02), ("taps", 0.33), ("mixes", 0.12)):
        weights[name] = rng.normal(0, scale, weights[name].shape)
        if name != "taps":
            weights[name][..., : ROLES + 2] = 0
    weights["taps"][:, -1] = 0
    return weights


@kernel
def _step(memory: Array, gradient: Array, pace: Array, rate: float) -> None:
    latest, mean, square, average = memory[0], memory[1], memory[2], memory[3]
    # Numbers that decay towards zero would become denormal, and very slow.
    tiny = np.float32(1e-15)
    for index in range(len(gradient)):
        slope = gradient[index] / np.float32(BATCH) + tiny
        mean[index] += np.float32(0.1) * (slope - mean[index])
        square[index] += np.float32(0.01) * (slope * slope - square[index])
        change = mean[index] / (np.sqrt(square[index]) + np.float32(1e-6))
        latest[index] -= np.float32(rate) * pace[index] * (change + _DECAY * latest[index])
        average[index] += np.float32(_AVERAGING) * (latest[index] - average[index])


class Learner:
    def __init__(self, start: Struct) -> None:
        whole = new_struct(np.dtype([("all", WEIGHTS, 4)]))
        # The latest weights, running means of the gradient and of its square, and the average.
        self.memory = flat(whole).reshape(4, -1)
        self.memory[[0, 3]] = flat(start)
        self._latest, self.weights = whole["all"][0], whole["all"][3]
        self._gradient, self._slate = new_struct(WEIGHTS), new_struct(SLATE)
        pace = new_struct(WEIGHTS)
        flat(pace)[:] = 1
        for name, share in _PACES.items():
            pace[name] = share
        self._pace = flat(pace)

    def losses(self, lessons: Array) -> tuple[float, float, float]:
        return add_gradient(lessons, self.weights, self._slate, new_struct(WEIGHTS))

    def study(self, lessons: Array, steps: int, rate: float, rng: np.random.Generator) -> None:
        gradient = flat(self._gradient)
        for _ in range(steps):
            batch = turned_at_random(lessons[rng.integers(len(lessons), size=BATCH)], rng)
            gradient[:] = 0
            add_gradient(batch, self._latest, self._slate, self._gradient)
            _step(self.memory, gradient, self._pace, rate)
