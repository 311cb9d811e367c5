"""A small convolutional network over the squares that either side can still reach.

Each square starts as a sum of looked-up vectors. A block then gathers each channel from the
3 x 3 squares around, rectifies it, mixes the channels and adds the result to the square.
"""

from typing import Any

import numpy as np

from blokus.engine.compiler import Array, Struct, inner, intrinsic, layout
from blokus.engine.floats import add_product, add_scaled, plus, where_positive
from blokus.engine.planes import (
    ROWS,
    SQUARES,
    beside,
    diagonal_to,
    east,
    filled,
    list_squares,
    load,
    north,
    planes,
    south,
    store,
    west,
)
from blokus.engine.position import free_squares
from blokus.engine.survey import ANCHORS, BIG_COVER, COVER, REACH, TWO_STEPS
from blokus.engine.vectors import Vector, accessors, emitting
from blokus.engine.weights import AREA_BITS, BLOCKS, CHANNELS, CONTEXT_WIDTH, OUTLOOKS

# A square's vectors: one for each plane's 3 x 3 outlook, and one for the areas that it lies in.
LOOKUPS = OUTLOOKS + 1
_OUTLOOK_ROWS = 1 << 9
POOL_SCALE = np.float32(1 / 16)
# Squares are mixed four at a time, and the list is padded with this one, which is off the board.
_SPARE = SQUARES
GRID = np.float32, (SQUARES + 1, CHANNELS)

TOWER = layout(
    stream=GRID,
    gathered=(np.float32, (BLOCKS, SQUARES + 1, CHANNELS)),
    pool=(np.float32, CHANNELS),
    layers=planes(OUTLOOKS + AREA_BITS),
    # By column, then row: each square's rows of the table of vectors.
    lookups=planes(ROWS, LOOKUPS),
    squares=(np.uint16, SQUARES),
    length=np.int64,
)

_CHANNELS = Vector("float32", CHANNELS)
read, write = accessors(_CHANNELS)


@intrinsic
def nothing(typing: Any) -> Any:
    return emitting(_CHANNELS(), lambda builder: _CHANNELS.llvm(None))


@inner
def _find_lookups(position: Struct, own: Struct, enemy: Struct, tower: Struct) -> None:
    for index in range(2):
        side = enemy if index else own
        free = free_squares(position, position.turn ^ index)
        store(tower.layers, 2 * index, free)
        store(tower.layers, 2 * index + 1, load(side.areas, COVER))
        first = OUTLOOKS + index * (AREA_BITS // 2)
        store(tower.layers, first, load(side.areas, ANCHORS))
        store(tower.layers, first + 1, load(side.areas, TWO_STEPS))
        store(tower.layers, first + 2, load(side.areas, BIG_COVER))
        store(tower.layers, first + 3, load(side.areas, COVER))
        store(tower.layers, first + 4, load(side.areas, REACH))
    for column in range(1, ROWS - 1):
        for outlook in range(OUTLOOKS):
            three = west(load(tower.layers, outlook), column - 1) & filled(7)
            nine = three | east(north(three), 3) | east(south(three), 6)
            store(tower.lookups, LOOKUPS * column + outlook, nine | filled(outlook * _OUTLOOK_ROWS))
        areas = filled(OUTLOOKS * _OUTLOOK_ROWS >> AREA_BITS)
        for bit in range(OUTLOOKS, OUTLOOKS + AREA_BITS):
            areas = east(areas, 1) | west(load(tower.layers, bit), column) & filled(1)
        store(tower.lookups, LOOKUPS * column + OUTLOOKS, areas)


@inner
def _list_live_squares(own: Struct, enemy: Struct, tower: Struct) -> None:
    """Their other neighbours must read as zero."""
    live = load(own.areas, REACH) | load(enemy.areas, REACH)
    for index in range(
        list_squares((beside(live) | diagonal_to(live)) & ~live, 0, tower.squares, 0)
    ):
        write(tower.stream, tower.squares[index], nothing())
    tower.length = list_squares(live, 0, tower.squares, 0)
    for index in range(3):
        tower.squares[tower.length + index] = _SPARE


@inner
def gather(tower: Struct, inputs: Array, taps: Array, outputs: Array, floor: bool) -> None:
    """`taps` has a row for each of the nine squares, then one of biases."""
    a, b, c = read(taps, 0), read(taps, 1), read(taps, 2)
    d, e, f = read(taps, 3), read(taps, 4), read(taps, 5)
    g, h, i = read(taps, 6), read(taps, 7), read(taps, 8)
    bias = read(taps, 9)
    for index in range(tower.length):
        square = np.int64(tower.squares[index])
        total = add_product(bias, a, read(inputs, square - ROWS - 1))
        total = add_product(total, b, read(inputs, square - ROWS))
        total = add_product(total, c, read(inputs, square - ROWS + 1))
        total = add_product(total, d, read(inputs, square - 1))
        total = add_product(total, e, read(inputs, square))
        total = add_product(total, f, read(inputs, square + 1))
        total = add_product(total, g, read(inputs, square + ROWS - 1))
        total = add_product(total, h, read(inputs, square + ROWS))
        total = add_product(total, i, read(inputs, square + ROWS + 1))
        write(outputs, square, where_positive(total, total) if floor else total)


@inner
def mix(tower: Struct, inputs: Array, matrix: Array, outputs: Array) -> None:
    """Adds each square's inputs times the matrix to its outputs."""
    squares = tower.squares
    for index in range(0, tower.length, 4):
        p, q, r, s = squares[index], squares[index + 1], squares[index + 2], squares[index + 3]
        a, b, c, d = read(outputs, p), read(outputs, q), read(outputs, r), read(outputs, s)
        for channel in range(CHANNELS):
            row = read(matrix, channel)
            a, b = add_scaled(a, row, inputs[p, channel]), add_scaled(b, row, inputs[q, channel])
            c, d = add_scaled(c, row, inputs[r, channel]), add_scaled(d, row, inputs[s, channel])
        write(outputs, p, a)
        write(outputs, q, b)
        write(outputs, r, c)
        write(outputs, s, d)


@inner
def climb(position: Struct, weights: Struct, reading: Struct) -> None:
    """Fills the stream and its pool. The first layer tells every square about the pieces."""
    tower = reading.tower
    _find_lookups(position, reading.own, reading.enemy, tower)
    _list_live_squares(reading.own, reading.enemy, tower)
    context = nothing()
    for unit in range(CONTEXT_WIDTH):
        amount = reading.first[CONTEXT_WIDTH + unit]
        context = add_scaled(context, read(weights.context, unit), amount)
    for index in range(tower.length):
        square, total = np.uint64(tower.squares[index]), context
        column, row = square % np.uint64(ROWS), square // np.uint64(ROWS)
        for lookup in range(LOOKUPS):
            total = plus(total, read(weights.vectors, tower.lookups[column, lookup, row]))
        write(tower.stream, square, total)
    for block in range(BLOCKS):
        gather(tower, tower.stream, weights.taps[block], tower.gathered[block], True)
        mix(tower, tower.gathered[block], weights.mixes[block], tower.stream)
    pool = nothing()
    for index in range(tower.length):
        top = read(tower.stream, tower.squares[index])
        pool = add_scaled(pool, where_positive(top, top), POOL_SCALE)
    write(tower.pool, 0, pool)
