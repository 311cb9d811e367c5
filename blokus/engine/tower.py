"""A small convolutional network over the squares that either side can still reach.

Each square starts as a sum of looked-up vectors. A block then gathers each channel from the
3 x 3 squares around, rectifies it, mixes the channels and adds the result to the square.
"""

from typing import Any

import numpy as np

from blokus.engine.compiler import intrinsic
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
from blokus.engine.vectors import REGISTER, Vector, accessors, emitting, part_accessors
from blokus.engine.weights import AREA_BITS, BLOCKS, CHANNELS, CONTEXT_WIDTH, OUTLOOKS
from gameportal.core.compiler import Array, Struct, inner, layout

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
# A square's channels, by one register or by a pair.
_read_one, _write_one = part_accessors(Vector("float32", REGISTER), CHANNELS)
read_pair, write_pair = part_accessors(Vector("float32", 2 * REGISTER), CHANNELS)
PAIRS = CHANNELS // (2 * REGISTER)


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
    for part in range(CHANNELS // REGISTER):
        a, b, c = _read_one(taps, 0, part), _read_one(taps, 1, part), _read_one(taps, 2, part)
        d, e, f = _read_one(taps, 3, part), _read_one(taps, 4, part), _read_one(taps, 5, part)
        g, h, i = _read_one(taps, 6, part), _read_one(taps, 7, part), _read_one(taps, 8, part)
        bias = _read_one(taps, 9, part)
        for index in range(tower.length):
            square = np.int64(tower.squares[index])
            total = add_product(bias, a, _read_one(inputs, square - ROWS - 1, part))
            total = add_product(total, b, _read_one(inputs, square - ROWS, part))
            total = add_product(total, c, _read_one(inputs, square - ROWS + 1, part))
            total = add_product(total, d, _read_one(inputs, square - 1, part))
            total = add_product(total, e, _read_one(inputs, square, part))
            total = add_product(total, f, _read_one(inputs, square + 1, part))
            total = add_product(total, g, _read_one(inputs, square + ROWS - 1, part))
            total = add_product(total, h, _read_one(inputs, square + ROWS, part))
            total = add_product(total, i, _read_one(inputs, square + ROWS + 1, part))
            _write_one(outputs, square, part, where_positive(total, total) if floor else total)


@inner
def mix(tower: Struct, inputs: Array, matrix: Array, outputs: Array) -> None:
    """Adds each square's inputs times the matrix to its outputs."""
    squares = tower.squares
    for index in range(0, tower.length, 4):
        p, q, r, s = squares[index], squares[index + 1], squares[index + 2], squares[index + 3]
        for part in range(PAIRS):
            a, b = read_pair(outputs, p, part), read_pair(outputs, q, part)
            c, d = read_pair(outputs, r, part), read_pair(outputs, s, part)
            for channel in range(CHANNELS):
                row = read_pair(matrix, channel, part)
                a = add_scaled(a, row, inputs[p, channel])
                b = add_scaled(b, row, inputs[q, channel])
                c = add_scaled(c, row, inputs[r, channel])
                d = add_scaled(d, row, inputs[s, channel])
            write_pair(outputs, p, part, a)
            write_pair(outputs, q, part, b)
            write_pair(outputs, r, part, c)
            write_pair(outputs, s, part, d)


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
