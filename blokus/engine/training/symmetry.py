"""The four ways to turn or flip the board that keep the start points. Each is a free lesson."""

import numpy as np

from blokus.engine.planes import ROWS, SQUARES
from blokus.engine.shapes import OFFSETS, ORIENTATION_COUNT
from gameportal.core.compiler import Array

_GRID = np.arange(SQUARES).reshape(ROWS, ROWS)
_SQUARE_MAPS = np.array([_GRID, _GRID.T, _GRID[::-1, ::-1], _GRID[::-1, ::-1].T]).reshape(4, -1)


def _move_map(square_map: Array) -> Array:
    by_squares = {
        frozenset((origin + OFFSETS[orientation]).tolist()): SQUARES * orientation + origin
        for orientation in range(ORIENTATION_COUNT)
        for origin in range(SQUARES - OFFSETS[orientation].max())
        if origin % ROWS <= ROWS - 1 - (OFFSETS[orientation] % ROWS).max()
    }
    moves = np.zeros(SQUARES * ORIENTATION_COUNT, np.uint16)
    for squares, move in by_squares.items():
        moves[move] = by_squares[frozenset(square_map[list(squares)].tolist())]
    return moves


_MOVE_MAPS = np.array([_move_map(square_map) for square_map in _SQUARE_MAPS])


def turned_at_random(lessons: Array, rng: np.random.Generator) -> Array:
    turned = lessons.copy()
    ways = rng.integers(len(_SQUARE_MAPS), size=len(lessons))
    turned["moves"] = _MOVE_MAPS[ways[:, None], lessons["moves"]]
    turned["position"]["covered"] = _turned_planes(lessons["position"]["covered"], ways)
    turned["ending"] = _turned_planes(lessons["ending"], ways)
    return turned


def _turned_planes(planes: Array, ways: Array) -> Array:
    bits = np.unpackbits(np.ascontiguousarray(planes).view(np.uint8), axis=2, bitorder="little")
    for way, square_map in enumerate(_SQUARE_MAPS):
        # Each map is its own inverse, so reading through it is the same as writing through it.
        bits[ways == way] = bits[ways == way].take(square_map, axis=2)
    return np.packbits(bits, axis=2, bitorder="little").view(np.uint16)
