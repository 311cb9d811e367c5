"""Sets of squares as integers: one bit per square."""

from collections.abc import Iterable
from functools import lru_cache

SIZE = 14
# One unused column per row stops a shift from wrapping into the next row.
STRIDE = SIZE + 1

# Column and row from 0, counted from the bottom left: a1 is (0, 0).
Cell = tuple[int, int]


def mask_of(cells: Iterable[Cell]) -> int:
    mask = 0
    for x, y in cells:
        mask |= 1 << (y * STRIDE + x)
    return mask


def bits_of(mask: int) -> list[int]:
    bits = []
    while mask:
        lowest = mask & -mask
        bits.append(lowest.bit_length() - 1)
        mask ^= lowest
    return bits


def cells_of(mask: int) -> list[Cell]:
    """In the order a1, b1, ... n14."""
    return [(bit % STRIDE, bit // STRIDE) for bit in bits_of(mask)]


BOARD = mask_of((x, y) for x in range(SIZE) for y in range(SIZE))
START_CELLS = ((4, 9), (9, 4))
START_POINTS = mask_of(START_CELLS)


def edge_neighbours(mask: int) -> int:
    return (mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE) & BOARD


def corner_neighbours(mask: int) -> int:
    sideways = (mask << 1 | mask >> 1) & BOARD
    return (sideways << STRIDE | sideways >> STRIDE) & BOARD


@lru_cache(maxsize=16384)
def images(mask: int) -> tuple[int, ...]:
    """In the eight symmetries of a square, not all of which keep the start points."""
    cells, images = cells_of(mask), []
    for _ in range(4):
        cells = [(y, SIZE - 1 - x) for x, y in cells]
        images += [mask_of(cells), mask_of((y, x) for x, y in cells)]
    return tuple(images)
