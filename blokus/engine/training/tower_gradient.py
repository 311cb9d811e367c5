"""Backpropagation through the tower."""

import numpy as np

from blokus.engine.floats import add_product, add_scaled, plus, where_positive
from blokus.engine.planes import ROWS
from blokus.engine.tower import (
    GRID,
    LOOKUPS,
    PAIRS,
    POOL_SCALE,
    gather,
    mix,
    nothing,
    read,
    read_pair,
    write,
    write_pair,
)
from blokus.engine.weights import BLOCKS, CHANNELS, CONTEXT_WIDTH
from gameportal.core.compiler import Array, Struct, inner, layout

# The slopes of the loss with respect to the tower's layers, and room to turn its weights round.
TOWER_SLATE = layout(
    stream=GRID,
    gathered=GRID,
    spread=GRID,
    pool=(np.float32, CHANNELS),
    context=(np.float32, CHANNELS),
    matrix=(np.float32, (CHANNELS, CHANNELS)),
    taps=(np.float32, (10, CHANNELS)),
)


@inner
def clear(grid: Array) -> None:
    for square in range(len(grid)):
        write(grid, square, nothing())


@inner
def _add_mix_gradient(tower: Struct, inputs: Array, slopes: Array, gradient: Array) -> None:
    for quarter in range(CHANNELS // 4):
        row = 4 * quarter
        for part in range(PAIRS):
            a, b = read_pair(gradient, row, part), read_pair(gradient, row + 1, part)
            c, d = read_pair(gradient, row + 2, part), read_pair(gradient, row + 3, part)
            for index in range(tower.length):
                square = tower.squares[index]
                slope, values = read_pair(slopes, square, part), inputs[square]
                a, b = add_scaled(a, slope, values[row]), add_scaled(b, slope, values[row + 1])
                c, d = add_scaled(c, slope, values[row + 2]), add_scaled(d, slope, values[row + 3])
            write_pair(gradient, row, part, a)
            write_pair(gradient, row + 1, part, b)
            write_pair(gradient, row + 2, part, c)
            write_pair(gradient, row + 3, part, d)


@inner
def _add_tap_gradient(tower: Struct, slopes: Array, gradient: Array) -> None:
    for row in range(3):
        a, b, c = read(gradient, 3 * row), read(gradient, 3 * row + 1), read(gradient, 3 * row + 2)
        for index in range(tower.length):
            square = np.int64(tower.squares[index])
            slope, middle = read(slopes, square), square + ROWS * (row - 1)
            a = add_product(a, slope, read(tower.stream, middle - 1))
            b = add_product(b, slope, read(tower.stream, middle))
            c = add_product(c, slope, read(tower.stream, middle + 1))
        write(gradient, 3 * row, a)
        write(gradient, 3 * row + 1, b)
        write(gradient, 3 * row + 2, c)


@inner
def _undo_block(
    tower: Struct, block: int, weights: Struct, slate: Struct, gradient: Struct
) -> None:
    gathered = tower.gathered[block]
    _add_mix_gradient(tower, gathered, slate.stream, gradient.mixes[block])
    # The block's input was not kept, but taking away what the block added brings it back.
    for row in range(CHANNELS):
        write(slate.matrix, row, add_scaled(nothing(), read(weights.mixes[block], row), -1))
    mix(tower, gathered, slate.matrix, tower.stream)
    for row in range(CHANNELS):
        for column in range(CHANNELS):
            slate.matrix[row, column] = weights.mixes[block, column, row]
    clear(slate.gathered)
    mix(tower, slate.stream, slate.matrix, slate.gathered)
    bias = read(gradient.taps[block], 9)
    for index in range(tower.length):
        square = tower.squares[index]
        slope = where_positive(read(gathered, square), read(slate.gathered, square))
        write(slate.gathered, square, slope)
        bias = plus(bias, slope)
    write(gradient.taps[block], 9, bias)
    _add_tap_gradient(tower, slate.gathered, gradient.taps[block])
    for tap in range(9):
        write(slate.taps, tap, read(weights.taps[block], 8 - tap))
    gather(tower, slate.gathered, slate.taps, slate.spread, False)
    for index in range(tower.length):
        square = tower.squares[index]
        write(slate.stream, square, plus(read(slate.stream, square), read(slate.spread, square)))


@inner
def descend(reading: Struct, weights: Struct, slate: Struct, gradient: Struct) -> None:
    """From the slopes of the stream and the pool, to that of the context."""
    tower = reading.tower
    pool = add_scaled(nothing(), read(slate.pool, 0), POOL_SCALE)
    for index in range(tower.length):
        square = tower.squares[index]
        pooled = where_positive(read(tower.stream, square), pool)
        write(slate.stream, square, plus(read(slate.stream, square), pooled))
    for block in range(BLOCKS - 1, -1, -1):
        _undo_block(tower, block, weights, slate, gradient)
    context = nothing()
    for index in range(tower.length):
        square = tower.squares[index]
        slope = read(slate.stream, square)
        context = plus(context, slope)
        for lookup in range(LOOKUPS):
            row = tower.lookups[square % ROWS, lookup, square // ROWS]
            write(gradient.vectors, row, plus(read(gradient.vectors, row), slope))
    write(slate.context, 0, context)
    for unit in range(CONTEXT_WIDTH):
        amount = reading.first[CONTEXT_WIDTH + unit]
        write(gradient.context, unit, add_scaled(read(gradient.context, unit), context, amount))
