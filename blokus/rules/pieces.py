"""The 21 pieces and their 91 orientations."""

from collections.abc import Iterable
from dataclasses import dataclass

from blokus.rules.board import Cell, bits_of, cells_of, mask_of

# Rows from the top, separated by spaces.
_DRAWINGS = {
    "I1": "#",
    "I2": "##",
    "I3": "###",
    "V3": "#. ##",
    "I4": "####",
    "L4": "#.. ###",
    "T4": "### .#.",
    "O4": "## ##",
    "Z4": "##. .##",
    "F": ".## ##. .#.",
    "I5": "#####",
    "L5": "#... ####",
    "N": "##.. .###",
    "P": "### ##.",
    "T5": "### .#. .#.",
    "U": "#.# ###",
    "V5": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": ".#.. ####",
    "Z5": "##. .#. .##",
}


@dataclass(frozen=True, slots=True)
class Orientation:
    """A piece turned one way, pushed into the bottom left corner."""

    piece: int
    mask: int
    bits: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Piece:
    name: str
    size: int
    # The first is the piece as drawn above.
    orientations: tuple[Orientation, ...]


@dataclass(frozen=True, slots=True)
class Placement:
    """A piece (an index into PIECES) on certain squares."""

    piece: int
    mask: int

    @property
    def cells(self) -> list[Cell]:
        return cells_of(self.mask)


def shape_of(cells: Iterable[Cell]) -> int:
    """The mask of the cells once pushed into the bottom left corner."""
    listed = list(cells)
    left = min(x for x, _ in listed)
    bottom = min(y for _, y in listed)
    return mask_of((x - left, y - bottom) for x, y in listed)


def _piece(index: int, name: str, drawing: str) -> Piece:
    rows = drawing.split()
    cells = [(x, -y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    shapes = []
    for _side in range(2):
        for _turn in range(4):
            shapes.append(shape_of(cells))
            cells = [(y, -x) for x, y in cells]
        cells = [(-x, y) for x, y in cells]
    distinct = dict.fromkeys(shapes)
    return Piece(
        name, len(cells), tuple(Orientation(index, s, tuple(bits_of(s))) for s in distinct)
    )


PIECES = tuple(_piece(index, *item) for index, item in enumerate(_DRAWINGS.items()))
ORIENTATIONS = tuple(turned for piece in PIECES for turned in piece.orientations)
SQUARES_PER_PLAYER = sum(piece.size for piece in PIECES)
PIECE_BY_SHAPE = {turned.mask: turned.piece for turned in ORIENTATIONS}
