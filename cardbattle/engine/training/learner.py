"""PPO's loss, its gradient, and Adam's steps down it."""

import numpy as np

from cardbattle.engine.moves import MOVE_COUNT
from cardbattle.engine.network import Network, chances, log_policy
from cardbattle.engine.training.selfplay import Decisions
from gameportal.core.compiler import Array

# A move earns nothing more once its probability has changed by this share.
CLIP = 0.2
# A chance's gain is multiplied by this, which makes a usual one about 1.
ADVANTAGE_SCALE = 6
VALUE_WEIGHT = 2
_BATCH = 1024
_MEAN_DECAY, _SQUARE_DECAY = 0.9, 0.999


class Learner:
    def __init__(self, network: Network) -> None:
        self.network = network
        # Adam's running means of the gradient and of its square.
        self.moments = np.zeros((2, len(network.weights)), np.float32)
        self.steps = 0

    def study(
        self, decisions: Decisions, rate: float, entropy_bonus: float, rng: np.random.Generator
    ) -> None:
        """Each decision is studied once: new games cost less than a second pass."""
        order = rng.permutation(len(decisions.choices))
        for rows in np.array_split(order, max(1, len(order) // _BATCH)):
            batch = Decisions(*(column.take(rows, axis=0) for column in decisions))
            self._step(gradient(self.network, batch, entropy_bonus), rate)

    def _step(self, slope: Array, rate: float) -> None:
        self.steps += 1
        mean, square = self.moments
        # The tiny terms keep an idle weight's moments from becoming denormal, which is slow.
        mean += (1 - _MEAN_DECAY) * (slope + 1e-20 - mean)
        square += (1 - _SQUARE_DECAY) * (slope * slope + 1e-20 - square)
        rate *= (1 - _SQUARE_DECAY**self.steps) ** 0.5 / (1 - _MEAN_DECAY**self.steps)
        self.network.weights -= rate * mean / (np.sqrt(square) + 1e-8)


def gradient(network: Network, batch: Decisions, entropy_bonus: float) -> Array:
    """Of the mean loss, for each weight."""
    *inputs, outputs = network.activations(batch.features)
    slope = _output_gradient(outputs, batch, entropy_bonus) / len(outputs)
    result = Network(np.empty_like(network.weights))
    for number in reversed(range(len(inputs))):
        matrix, bias = result.layers[number]
        np.matmul(inputs[number].T, slope, out=matrix)
        slope.sum(axis=0, out=bias)
        if number:
            slope = slope @ network.layers[number][0].T
            slope *= inputs[number] > 0
    return result.weights


def _output_gradient(outputs: Array, batch: Decisions, entropy_bonus: float) -> Array:
    """The loss is the value's cross-entropy, less the clipped gain and the policy's entropy."""
    logs = log_policy(outputs, batch.legal)
    policy, rows = np.exp(logs), np.arange(len(outputs))
    advantage = ADVANTAGE_SCALE * (batch.returns - batch.chances)
    ratio = np.exp(logs[rows, batch.choices] - batch.log_probabilities)
    is_clipped = np.where(advantage > 0, ratio > 1 + CLIP, ratio < 1 - CLIP)
    gain = np.where(is_clipped, 0, ratio * advantage)
    entropy = -(policy * logs).sum(axis=1, keepdims=True)

    slope = np.empty_like(outputs)
    slope[:, :MOVE_COUNT] = policy * (gain[:, None] + entropy_bonus * (logs + entropy))
    slope[rows, batch.choices] -= gain
    slope[:, MOVE_COUNT] = VALUE_WEIGHT * (chances(outputs) - batch.returns)
    return slope
