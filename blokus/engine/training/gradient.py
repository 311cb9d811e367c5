"""Backpropagation through the very kernels that play."""

import math
from typing import Any

import numpy as np

from blokus.engine.compiler import kernel
from blokus.engine.layers import LANES
from blokus.engine.network import READING, mover_value, read_position
from blokus.engine.planes import ROWS, SQUARES
from blokus.engine.policy import (
    PIECE_SCORES,
    RANKING,
    ROLE_SCORES,
    SCORE_COUNT,
    TERM_COUNT,
    TERM_ORIGIN,
    TERMS,
    rank_moves,
)
from blokus.engine.shapes import PIECE_OF
from blokus.engine.training.tower_gradient import TOWER_SLATE, clear, descend
from blokus.engine.weights import CHANNELS, CONTEXT_WIDTH, FIRST_WIDTH, ROLES, SECOND_WIDTH
from gameportal.core.compiler import Array, Struct, inner, layout

# The loss is the value's squared error plus this much of the policy's cross-entropy.
POLICY_SHARE = 0.05
# And this much of the squared error of two channels that foretell who will cover each square.
# Play ignores them, but they teach the tower far more in a game than its one result can.
OWNER_SHARE = 0.002
# Most moves have a smaller logarithm of their chance than this, and next to no slope.
_NEGLIGIBLE = -10

# The slopes of the loss with respect to each layer's outputs.
SLATE = layout(
    ranking=RANKING,
    reading=READING,
    tower=TOWER_SLATE,
    first=(np.float32, FIRST_WIDTH),
    second=(np.float32, SECOND_WIDTH),
    scores=(np.float32, SCORE_COUNT),
)


@inner
def _add_outer(inputs: Array, slopes: Array, gradient: Array) -> None:
    rows = gradient.shape[0] - 1
    for row in range(rows + 1):
        scale = inputs[row] if row < rows else np.float32(1)
        if scale:
            for column in range(gradient.shape[1]):
                gradient[row, column] += scale * slopes[column]


@inner
def _pass_back(inputs: Array, matrix: Array, slopes: Array, input_slopes: Array) -> None:
    for row in range(matrix.shape[0] - 1):
        if inputs[row] > 0:
            total = np.float32(0)
            for column in range(matrix.shape[1]):
                total += matrix[row, column] * slopes[column]
            input_slopes[row] += total


@inner
def _value_slopes(lesson: Struct, weights: Struct, slate: Struct, gradient: Struct) -> float:
    reading = slate.reading
    value = mover_value(weights, reading)
    error: float = value - lesson.value
    slope = 2 * error * (1 - value * value)
    for unit in range(SECOND_WIDTH):
        gradient.value[unit] += slope * reading.second[unit]
        slate.second[unit] = slope * weights.value[unit] * (reading.second[unit] > 0)
    _add_outer(reading.first, slate.second, gradient.second)
    _pass_back(reading.first, weights.second, slate.second, slate.first)
    _add_outer(reading.tower.pool, slate.second, gradient.pooled)
    _pass_back(reading.tower.pool, weights.pooled, slate.second, slate.tower.pool)
    return error * error


@inner
def _spread_over_terms(move: int, slope: float, scores: Array) -> None:
    orientation = move // SQUARES
    scores[PIECE_SCORES + PIECE_OF[orientation]] += slope
    for term in range(TERM_COUNT):
        scores[move % SQUARES - TERM_ORIGIN + TERMS[orientation, term]] += slope


@inner
def _policy_slopes(lesson: Struct, weights: Struct, slate: Struct, gradient: Struct) -> float:
    ranking = slate.ranking
    length = rank_moves(lesson.position, weights, slate.reading, ranking)
    top, total, loss = -1e9, 0.0, 0.0
    for index in range(length):
        top = max(top, ranking.logits[index])
    for index in range(length):
        total += math.exp(ranking.logits[index] - top)
    normaliser = top + math.log(total)
    for index in range(length):
        move, log_chance = ranking.moves[index], ranking.logits[index] - normaliser
        share: Any = np.float32(0)
        for target in range(len(lesson.moves)):
            share += lesson.shares[target] * (lesson.moves[target] == move)
        loss -= share * log_chance
        if share or log_chance > _NEGLIGIBLE:
            _spread_over_terms(move, POLICY_SHARE * (math.exp(log_chance) - share), slate.scores)
    for index in range(ranking.square_count):
        for role in range(ROLES):
            slope = slate.scores[ROLE_SCORES[role] + ranking.squares[index]]
            gradient.patterns[ranking.patterns[index], role] += slope
    for index in range(slate.reading.tower.length):
        square = slate.reading.tower.squares[index]
        for role in range(ROLES):
            slate.tower.stream[square, role] = slate.scores[ROLE_SCORES[role] + square]
    _add_outer(slate.reading.first, slate.scores, gradient.head)
    _pass_back(slate.reading.first, weights.head, slate.scores, slate.first)
    return loss


@inner
def _owner_slopes(lesson: Struct, slate: Struct) -> float:
    tower, loss = slate.reading.tower, 0.0
    for index in range(tower.length):
        square = tower.squares[index]
        for side in range(2):
            row = lesson.ending[lesson.position.turn ^ side, square // ROWS]
            error = tower.stream[square, ROLES + side] - (row >> square % ROWS & 1)
            slate.tower.stream[square, ROLES + side] = 2 * OWNER_SHARE * error
            loss += error * error
    return loss


@inner
def _tower_slopes(weights: Struct, slate: Struct, gradient: Struct) -> None:
    descend(slate.reading, weights, slate.tower, gradient)
    for unit in range(CONTEXT_WIDTH):
        if slate.reading.first[CONTEXT_WIDTH + unit] > 0:
            total = np.float32(0)
            for channel in range(CHANNELS):
                total += weights.context[unit, channel] * slate.tower.context[channel]
            slate.first[CONTEXT_WIDTH + unit] += total


@kernel
def add_gradient(
    lessons: Array, weights: Struct, slate: Struct, gradient: Struct
) -> tuple[float, float, float]:
    """Returns the mean loss of the value, of the policy and of the owners."""
    value_loss = policy_loss = owner_loss = 0.0
    reading = slate.reading
    for index in range(len(lessons)):
        lesson = lessons[index]
        slate.first[:] = 0
        slate.scores[:] = 0
        slate.tower.pool[:] = 0
        clear(slate.tower.stream)
        read_position(lesson.position, weights, reading)
        value_loss += _value_slopes(lesson, weights, slate, gradient)
        policy_loss += _policy_slopes(lesson, weights, slate, gradient)
        owner_loss += _owner_slopes(lesson, slate)
        _tower_slopes(weights, slate, gradient)
        _add_outer(reading.amounts, slate.first, gradient.amounts)
        for mark in range(reading.mark_count):
            row = reading.marks[mark]
            for column in range(LANES):
                gradient.marks[row, column] += slate.first[column]
    return value_loss / len(lessons), policy_loss / len(lessons), owner_loss / len(lessons)
