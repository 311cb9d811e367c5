"""Moves as text: `e8,d9,e9,f9,e10`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from blokus.rules.board import SIZE, Cell, mask_of
from blokus.rules.pieces import PIECE_BY_SHAPE, Placement, shape_of
from gameportal.core.rules import MalformedActionError
from gameportal.core.text import Text

_CELL = re.compile(r"([a-z])([1-9][0-9]?)")
_LONGEST_MOVE = 60


def cell_name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


def parse_cell(text: str) -> Cell:
    if found := _CELL.fullmatch(text.strip().lower()):
        x, y = ord(found[1]) - ord("a"), int(found[2]) - 1
        if x < SIZE and y < SIZE:
            return x, y
    raise MalformedActionError(
        "no_such_square",
        Text("“%(square)s” is not a square from a1 to n14.", square=text.strip()[:10]),
    )


def placement_of(cells: Sequence[Cell]) -> Placement:
    """The piece that covers exactly these squares of the board."""
    piece = PIECE_BY_SHAPE.get(shape_of(cells)) if cells else None
    if piece is None or len(set(cells)) != len(cells):
        raise MalformedActionError("no_such_piece", Text("No piece has that shape."))
    return Placement(piece, mask_of(cells))


@lru_cache(maxsize=16384)
def parse(text: str) -> Placement:
    if len(text) > _LONGEST_MOVE:
        raise MalformedActionError("no_such_piece", Text("No piece has that shape."))
    return placement_of([parse_cell(part) for part in text.split(",")])


@lru_cache(maxsize=16384)
def notate(action: Placement) -> str:
    return ",".join(cell_name(cell) for cell in action.cells)
