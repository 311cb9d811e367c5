"""Matrix products, 64 columns at a time so that the sums stay in registers."""

from numba import types

from blokus.engine.floats import add_scaled
from blokus.engine.vectors import Vector, accessors
from gameportal.core.compiler import Array, inner

LANES = 64
_load, _store = accessors(Vector("float32", LANES))


@inner
def multiply(inputs: Array, matrix: Array, outputs: Array) -> None:
    """The matrix has a row for each of the first inputs, then one of biases."""
    rows, blocks = matrix.shape[0] - 1, matrix.shape[1] // LANES
    for block in range(blocks):
        total = _load(matrix, rows * blocks + block)
        for row in range(rows):
            total = add_scaled(total, _load(matrix, row * blocks + block), inputs[row])
        _store(outputs, block, total)


@inner
def add_rows(rows: Array, length: int, matrix: Array, outputs: Array) -> None:
    """Adds the listed rows of a matrix of 64 columns to the first 64 outputs."""
    total = _load(outputs, 0)
    for index in range(length):
        total = add_scaled(total, _load(matrix, rows[index]), 1)
    _store(outputs, 0, total)


@inner
def rectify(values: Array) -> None:
    for index in range(len(values)):
        values[index] = max(values[index], types.float32(0))
