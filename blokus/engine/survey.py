"""What each side can do in a position: its moves, and the areas that it can get to."""

import numpy as np

from blokus.engine.movegen import FITS, count_within, covered_by, find_moves
from blokus.engine.planes import beside, diagonal_to, load, planes, store
from blokus.engine.position import OVER, anchor_squares, free_squares
from blokus.engine.shapes import LONGEST, PIECE_COUNT, SIZES
from gameportal.core.compiler import Struct, inner, layout

# Roughly from the nearest to the farthest.
AREA_COUNT = 7
ANCHORS, ONE_STEP, TWO_STEPS, BIG_COVER, COVER, REACH, FLOOD = range(AREA_COUNT)
_FIRST_BIG_PIECE = int(np.searchsorted(SIZES, LONGEST))
_FLOOD_STEPS = 6

# `safe` counts each piece's placements that the other side cannot spoil with its next move.
SIDE = layout(fits=FITS, areas=planes(AREA_COUNT), safe=(np.int32, 32), move_count=np.int64)


@inner
def _map_areas(position: Struct, seat: int, side: Struct) -> None:
    free = free_squares(position, seat)
    big_cover = covered_by(side.fits, _FIRST_BIG_PIECE, PIECE_COUNT)
    cover = big_cover | covered_by(side.fits, 0, _FIRST_BIG_PIECE)
    store(side.areas, BIG_COVER, big_cover)
    store(side.areas, COVER, cover)
    near = anchor_squares(position, seat) & cover
    for area in range(ANCHORS, TWO_STEPS + 1):
        store(side.areas, area, near)
        near = near | beside(near) & cover
    far = cover | diagonal_to(cover) & free
    for _ in range(2):
        far = far | beside(far) & free
    store(side.areas, REACH, far)
    for _ in range(_FLOOD_STEPS):
        far = far | (beside(far) | diagonal_to(far)) & free
    store(side.areas, FLOOD, far)


@inner
def survey(position: Struct, own: Struct, enemy: Struct) -> None:
    """Passes the turn on if its holder cannot move. `own` is then the side to move."""
    if not find_moves(position, position.turn, own.fits):
        position.turn = 1 - position.turn
        if not find_moves(position, position.turn, own.fits):
            position.turn = OVER
            return
    seat = position.turn
    enemy.move_count = find_moves(position, 1 - seat, enemy.fits)
    _map_areas(position, seat, own)
    _map_areas(position, 1 - seat, enemy)
    count_within(own.fits, ~load(enemy.areas, COVER), own.safe)
    count_within(enemy.fits, ~load(own.areas, COVER), enemy.safe)
