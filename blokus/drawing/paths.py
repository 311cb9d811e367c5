"""Sets of squares as SVG paths. A square is 10 units wide, and row 14 is at the top."""

from functools import lru_cache

from blokus.rules.board import SIZE, Cell, cells_of

UNIT = 10
SPAN = SIZE * UNIT


def top_left(cell: Cell) -> tuple[int, int]:
    return UNIT * cell[0], SPAN - UNIT * (cell[1] + 1)


def corners(mask: int) -> list[tuple[int, int]]:
    """Clockwise around one piece."""
    edges = set()
    for left, top in map(top_left, cells_of(mask)):
        right, bottom = left + UNIT, top + UNIT
        around = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        edges |= {(around[side], around[side + 1]) for side in range(4)}
    # An edge between two of the piece's squares is walked in both directions.
    following = {start: end for start, end in edges if (end, start) not in edges}
    walk = [min(following)]
    while following[walk[-1]] != walk[0]:
        walk.append(following[walk[-1]])
    return [
        point
        for before, point in zip([walk[-1], *walk], walk, strict=False)
        if before[0] != following[point][0] and before[1] != following[point][1]
    ]


@lru_cache(maxsize=16384)
def outline(mask: int) -> str:
    (left, top), *rest = corners(mask)
    steps = (f"V{y}" if index % 2 else f"H{x}" for index, (x, y) in enumerate(rest))
    return f"M{left} {top}{''.join(steps)}Z"


def dots(mask: int) -> str:
    """A point in each square, which a stroke with round or square ends makes visible."""
    return "".join([f"M{x + 5} {y + 5}h0" for x, y in map(top_left, cells_of(mask))])
