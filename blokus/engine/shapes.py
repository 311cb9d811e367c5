"""The rules' pieces as tables for compiled code.

A move is `256 * orientation + origin`, the origin being the square at the bottom left of the
piece's bounding box.
"""

from functools import cache

import numpy as np

from blokus.engine.planes import ROWS, SQUARES
from blokus.rules import PIECES, Placement
from blokus.rules.board import BOARD, SIZE, START_CELLS, STRIDE, Cell, cells_of, mask_of
from blokus.rules.pieces import ORIENTATIONS
from gameportal.core.compiler import Array

PIECE_COUNT = len(PIECES)
ORIENTATION_COUNT = len(ORIENTATIONS)
LONGEST = 5
# The longest list of moves seen in play is near 1,100. This bound holds for any set-up.
MAX_MOVES = ORIENTATION_COUNT * 196


def square_of(cell: Cell) -> int:
    return ROWS * (cell[1] + 1) + cell[0] + 1


def rows_of(mask: int) -> Array:
    rows = [(mask >> STRIDE * y) % (1 << SIZE) << 1 for y in range(SIZE)]
    return np.array([0, *rows, 0], np.uint16)


def _five_cells(mask: int) -> list[Cell]:
    """Small pieces repeat a cell, so that every loop has the same length."""
    return (cells_of(mask) * LONGEST)[:LONGEST]


BOARD_ROWS = rows_of(BOARD)
START_ROWS = rows_of(mask_of(START_CELLS))
SIZES = np.array([piece.size for piece in PIECES])
PIECE_OF = np.array([turned.piece for turned in ORIENTATIONS])
FIRST_ORIENTATION = np.searchsorted(PIECE_OF, np.arange(PIECE_COUNT + 1))
# Each cell of each orientation: as a distance from the origin, and as one of the 5 x 5 shifts.
OFFSETS = np.array([[ROWS * y + x for x, y in _five_cells(t.mask)] for t in ORIENTATIONS])
SHIFTS = (OFFSETS // ROWS * LONGEST + OFFSETS % ROWS).astype(np.uint8)

_ORIENTATION_OF_SHAPE = {turned.mask: index for index, turned in enumerate(ORIENTATIONS)}


def placement_of(move: int) -> Placement:
    orientation, origin = divmod(int(move), SQUARES)
    row, column = divmod(origin, ROWS)
    turned = ORIENTATIONS[orientation]
    return Placement(turned.piece, turned.mask << (row - 1) * STRIDE + column - 1)


@cache
def move_of(placement: Placement) -> int:
    left, bottom = (min(axis) for axis in zip(*placement.cells, strict=True))
    orientation = _ORIENTATION_OF_SHAPE[placement.mask >> bottom * STRIDE + left]
    return SQUARES * orientation + square_of((left, bottom))
