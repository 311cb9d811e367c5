"""What is drawn over the pieces: a coach's marks, and the computer's best moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from blokus.drawing.paths import dots, outline, top_left
from blokus.rules import PIECES, Placement
from blokus.rules.board import Cell, cells_of, mask_of
from blokus.rules.notation import parse_cell
from gameportal.core.coaching import Mark

_STAR = "l1.1 2.4 2.6.3-1.9 1.8.5 2.6-2.3-1.3-2.3 1.3.5-2.6-1.9-1.8 2.6-.3z"
_NAMES = {
    "faulty": _("Your move"),
    "reply": _("Their answer"),
    "lost": _("Changes hands"),
    "won": _("Area"),
    "place": _("A place for later"),
    "ring": _("Ring"),
    "star": _("Star"),
    "piece": _("Marked piece"),
}
# These need a key. The others are named by the sentence that goes with them.
_KEYED = "faulty", "reply", "lost"


class Drawn(NamedTuple):
    kind: str
    path: str
    name: str
    where: str
    is_keyed: bool


def drawn(marks: Sequence[Mark]) -> list[Drawn]:
    return [
        Drawn(kind, _path(kind, where), str(_NAMES[kind]), where.replace(",", " "), kind in _KEYED)
        for kind, where in marks
    ]


def marked_pieces(marks: Sequence[Mark]) -> set[int]:
    return {number for number, piece in enumerate(PIECES) if Mark("piece", piece.name) in marks}


def _path(kind: str, where: str) -> str:
    if kind == "piece":
        return ""
    squares = mask_of(map(parse_cell, where.split(",")))
    corners = map(top_left, cells_of(squares))
    if kind == "ring":
        return "".join(
            f"M{x + 1.5} {y + 5}a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" for x, y in corners
        )
    if kind == "star":
        return "".join(f"M{x + 5} {y + 1.3}{_STAR}" for x, y in corners)
    return dots(squares) if kind in ("lost", "won") else outline(squares)


def numbered(moves: Sequence[Placement]) -> list[dict[str, Any]]:
    """Moves that are not on the board, each with its number."""
    found, labelled = [], set[Cell]()
    for number, move in enumerate(moves, 1):
        # A number is clearest on a square that the other moves leave alone.
        square = min(
            move.cells, key=lambda cell: (cell in labelled, sum(cell in m.cells for m in moves))
        )
        labelled.add(square)
        x, y = top_left(square)
        found.append({"outline": outline(move.mask), "number": number, "x": x + 5, "y": y + 7})
    return found
