"""A position for compiled code."""

import numpy as np

from blokus.engine.planes import ROWS, SQUARES, Plane, beside, diagonal_to, load, planes, store
from blokus.engine.shapes import (
    BOARD_ROWS,
    LONGEST,
    OFFSETS,
    PIECE_OF,
    SIZES,
    START_ROWS,
    rows_of,
)
from blokus.rules import State
from gameportal.core.compiler import Struct, inner, layout, new_struct

OVER = 2
POSITION = layout(covered=planes(2), used=(np.int32, 2), squares=(np.int32, 2), turn=np.int64)


def position_of(state: State) -> Struct:
    position = new_struct(POSITION)
    position["covered"] = [rows_of(mask) for mask in state.covered]
    position["used"] = state.used
    position["squares"] = [mask.bit_count() for mask in state.covered]
    position["turn"] = OVER if state.turn is None else state.turn
    return position


@inner
def copy(source: Struct, target: Struct) -> None:
    for seat in range(2):
        store(target.covered, seat, load(source.covered, seat))
        target.used[seat] = source.used[seat]
        target.squares[seat] = source.squares[seat]
    target.turn = source.turn


@inner
def play(position: Struct, move: int) -> None:
    """Gives the turn to the other seat, without asking whether it can move."""
    seat, orientation = position.turn, move // SQUARES
    for cell in range(LONGEST):
        square = move % SQUARES + OFFSETS[orientation, cell]
        position.covered[seat, square // ROWS] |= 1 << square % ROWS
    position.used[seat] |= 1 << PIECE_OF[orientation]
    position.squares[seat] += SIZES[PIECE_OF[orientation]]
    position.turn = 1 - seat


@inner
def lead(position: Struct, seat: int) -> int:
    squares: int = position.squares[seat] - position.squares[1 - seat]
    return squares


@inner
def free_squares(position: Struct, seat: int) -> Plane:
    own = load(position.covered, seat)
    return load(BOARD_ROWS, 0) & ~(own | beside(own) | load(position.covered, 1 - seat))


@inner
def anchor_squares(position: Struct, seat: int) -> Plane:
    if position.squares[seat] == 0:
        return load(START_ROWS, 0) & free_squares(position, seat)
    return diagonal_to(load(position.covered, seat)) & free_squares(position, seat)
