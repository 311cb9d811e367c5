"""The value network: who stands better, from -1 to 1."""

import math

import numpy as np

from blokus.engine.compiler import kernel
from blokus.engine.features import AMOUNT_COUNT, MARK_COUNT, mark, measure
from blokus.engine.layers import add_rows, multiply, rectify
from blokus.engine.position import OVER
from blokus.engine.survey import SIDE, survey
from blokus.engine.tower import TOWER, climb
from blokus.engine.weights import FIRST_WIDTH, SECOND_WIDTH, has_tower
from gameportal.core.compiler import Struct, inner, layout

# All that the network works out about one position.
READING = layout(
    first=(np.float32, FIRST_WIDTH),
    second=(np.float32, SECOND_WIDTH),
    pooled=(np.float32, SECOND_WIDTH),
    tower=TOWER,
    own=SIDE,
    enemy=SIDE,
    marks=(np.uint16, MARK_COUNT),
    amounts=(np.float32, AMOUNT_COUNT),
    mark_count=np.int64,
)


@kernel
def final_value(margin: int) -> float:
    """Mostly who won. The margin's share keeps play sensible once the winner is clear."""
    return 0.55 * ((margin > 0) - (margin < 0)) + 0.45 * math.tanh(margin / 12)


@inner
def read_position(position: Struct, weights: Struct, reading: Struct) -> None:
    """Settles whose turn it is and, unless the game is over, fills all but the heads."""
    survey(position, reading.own, reading.enemy)
    if position.turn != OVER:
        measure(position, reading.own, reading.enemy, reading.amounts)
        reading.mark_count = mark(position, reading.own, reading.enemy, reading.marks)
        multiply(reading.amounts, weights.amounts, reading.first)
        add_rows(reading.marks, reading.mark_count, weights.marks, reading.first)
        rectify(reading.first)
        if has_tower(weights):
            climb(position, weights, reading)


@inner
def mover_value(weights: Struct, reading: Struct) -> float:
    multiply(reading.first, weights.second, reading.second)
    if has_tower(weights):
        multiply(reading.tower.pool, weights.pooled, reading.pooled)
        for unit in range(SECOND_WIDTH):
            reading.second[unit] += reading.pooled[unit]
    rectify(reading.second)
    total = np.float32(0)
    for unit in range(SECOND_WIDTH):
        total += reading.second[unit] * weights.value[unit]
    return math.tanh(total)
