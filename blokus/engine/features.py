"""A surveyed position as the network's inputs, from the mover's side."""

import numpy as np

from blokus.engine.planes import SQUARES, count, list_squares, load
from blokus.engine.position import lead
from blokus.engine.shapes import PIECE_COUNT, SIZES
from blokus.engine.survey import ANCHORS, AREA_COUNT, COVER
from gameportal.core.compiler import Array, Struct, inner

_PER_SIDE = 3 * PIECE_COUNT + AREA_COUNT + 4
AMOUNT_COUNT = 2 * _PER_SIDE + AREA_COUNT * AREA_COUNT + 2
MARK_COUNT = 2 * 3 * SQUARES

_LOG = (np.log1p(np.arange(256)) / 3).astype(np.float32)
# Brings each area's size to around 1.
_AREA_SCALE = np.array([1 / 8, 1 / 16, 1 / 24, 1 / 40, 1 / 40, 1 / 60, 1 / 70], np.float32)


@inner
def _side_amounts(position: Struct, seat: int, side: Struct, amounts: Array, at: int) -> None:
    playable = safe = 0
    for piece in range(PIECE_COUNT):
        placements = side.fits.placements[piece]
        amounts[at] = 0.0 if position.used[seat] >> piece & 1 else 0.5
        amounts[at + 1] = _LOG[min(placements, 255)]
        amounts[at + 2] = _LOG[min(side.safe[piece], 255)]
        playable += SIZES[piece] * (placements > 0)
        safe += SIZES[piece] * (side.safe[piece] > 0)
        at += 3
    amounts[at] = position.squares[seat] / 40 - 1
    amounts[at + 1] = playable / 30
    amounts[at + 2] = safe / 30
    amounts[at + 3] = playable == 0
    for area in range(AREA_COUNT):
        amounts[at + 4 + area] = count(load(side.areas, area)) * _AREA_SCALE[area]


@inner
def measure(position: Struct, own: Struct, enemy: Struct, amounts: Array) -> None:
    """The inputs that do not depend on where things are."""
    seat = position.turn
    _side_amounts(position, seat, own, amounts, 0)
    _side_amounts(position, 1 - seat, enemy, amounts, _PER_SIDE)
    at = 2 * _PER_SIDE
    for ours in range(AREA_COUNT):
        for theirs in range(AREA_COUNT):
            contested = count(load(own.areas, ours) & load(enemy.areas, theirs))
            amounts[at] = 2 * contested * _AREA_SCALE[min(ours, theirs)]
            at += 1
    amounts[at] = lead(position, seat) / 4
    amounts[at + 1] = position.squares[seat] == 0


@inner
def mark(position: Struct, own: Struct, enemy: Struct, marks: Array) -> int:
    """Lists the inputs, one per square and plane, that are on. Returns how many."""
    length = list_squares(load(position.covered, position.turn), 0, marks, 0)
    length = list_squares(load(own.areas, ANCHORS), SQUARES, marks, length)
    length = list_squares(load(own.areas, COVER), 2 * SQUARES, marks, length)
    length = list_squares(load(position.covered, 1 - position.turn), 3 * SQUARES, marks, length)
    length = list_squares(load(enemy.areas, ANCHORS), 4 * SQUARES, marks, length)
    return list_squares(load(enemy.areas, COVER), 5 * SQUARES, marks, length)
