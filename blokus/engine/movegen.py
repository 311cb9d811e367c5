"""Every legal move of a seat, all origins of an orientation at once."""

import numpy as np

from blokus.engine.planes import (
    SQUARES,
    Plane,
    beside,
    count,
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
from blokus.engine.position import anchor_squares, free_squares
from blokus.engine.shapes import (
    FIRST_ORIENTATION,
    LONGEST,
    ORIENTATION_COUNT,
    PIECE_COUNT,
    SHIFTS,
    SIZES,
)
from gameportal.core.compiler import Array, Struct, inner, layout

_SHIFT_COUNT = LONGEST * LONGEST

# One seat's moves. The origins of a piece with no placements are stale.
FITS = layout(
    origins=planes(ORIENTATION_COUNT),
    shifted=planes(_SHIFT_COUNT),
    shifted_anchors=planes(_SHIFT_COUNT),
    placements=(np.int32, 32),
)


@inner
def _shift_every_way(plane: Plane, shifted: Array) -> None:
    for dy in range(LONGEST):
        for dx in range(LONGEST):
            store(shifted, LONGEST * dy + dx, west(plane, dx))
        plane = south(plane)


@inner
def _wholly_within(shifted: Array, orientation: int) -> Plane:
    origins = filled(-1)
    for cell in range(LONGEST):
        origins = origins & load(shifted, SHIFTS[orientation, cell])
    return origins


@inner
def find_moves(position: Struct, seat: int, fits: Struct) -> int:
    """Fills `fits`, and returns the number of moves."""
    _shift_every_way(free_squares(position, seat), fits.shifted)
    _shift_every_way(anchor_squares(position, seat), fits.shifted_anchors)
    total = 0
    for piece in range(PIECE_COUNT):
        placements = 0
        if not position.used[seat] >> piece & 1:
            for orientation in range(FIRST_ORIENTATION[piece], FIRST_ORIENTATION[piece + 1]):
                touching = filled(0)
                for cell in range(LONGEST):
                    touching = touching | load(fits.shifted_anchors, SHIFTS[orientation, cell])
                origins = touching & _wholly_within(fits.shifted, orientation)
                store(fits.origins, orientation, origins)
                placements += count(origins)
        fits.placements[piece] = placements
        total += placements
    return total


@inner
def list_moves(fits: Struct, moves: Array) -> int:
    """Big pieces first. Returns the number of moves."""
    length = 0
    for piece in range(PIECE_COUNT - 1, -1, -1):
        if fits.placements[piece]:
            for orientation in range(FIRST_ORIENTATION[piece], FIRST_ORIENTATION[piece + 1]):
                origins = load(fits.origins, orientation)
                length = list_squares(origins, SQUARES * orientation, moves, length)
    return length


@inner
def covered_by(fits: Struct, first_piece: int, end_piece: int) -> Plane:
    """The squares that some move with one of these pieces covers."""
    for shift in range(_SHIFT_COUNT):
        store(fits.shifted, shift, filled(0))
    for piece in range(first_piece, end_piece):
        if fits.placements[piece]:
            for orientation in range(FIRST_ORIENTATION[piece], FIRST_ORIENTATION[piece + 1]):
                origins = load(fits.origins, orientation)
                for cell in range(LONGEST):
                    shift = SHIFTS[orientation, cell]
                    store(fits.shifted, shift, load(fits.shifted, shift) | origins)
    squares = filled(0)
    for dy in range(LONGEST - 1, -1, -1):
        squares = north(squares)
        for dx in range(LONGEST):
            squares = squares | east(load(fits.shifted, LONGEST * dy + dx), dx)
    return squares


@inner
def most_gain(position: Struct, seat: int, fits: Struct) -> int:
    """The seat can never add more squares than this. It leaves the moves in `fits` alone."""
    free, area = free_squares(position, seat), anchor_squares(position, seat)
    size, before = count(area), 0
    while size > before:
        area = area | (beside(area) | diagonal_to(area)) & free
        size, before = count(area), size
    _shift_every_way(area, fits.shifted)
    gain = 0
    for piece in range(PIECE_COUNT):
        if not position.used[seat] >> piece & 1:
            origins = filled(0)
            for orientation in range(FIRST_ORIENTATION[piece], FIRST_ORIENTATION[piece + 1]):
                origins = origins | _wholly_within(fits.shifted, orientation)
            gain += SIZES[piece] * (count(origins) > 0)
    return min(gain, size)


@inner
def count_within(fits: Struct, area: Plane, counts: Array) -> None:
    """For each piece, how many of its moves lie wholly in the area."""
    _shift_every_way(area, fits.shifted)
    for piece in range(PIECE_COUNT):
        within = 0
        if fits.placements[piece]:
            for orientation in range(FIRST_ORIENTATION[piece], FIRST_ORIENTATION[piece + 1]):
                origins = load(fits.origins, orientation)
                within += count(origins & _wholly_within(fits.shifted, orientation))
        counts[piece] = within
