"""The marks that a coach draws. `drawing/marks.py` draws them."""

from blokus.rules import PIECES, Placement
from blokus.rules.board import cells_of
from blokus.rules.notation import cell_name
from gameportal.core.coaching import Mark


def on(kind: str, squares: int) -> list[Mark]:
    """`kind` is ring or star, lost or won for an area, or one of those of `move`."""
    return [Mark(kind, ",".join(map(cell_name, cells_of(squares))))] if squares else []


def move(kind: str, placement: Placement | None) -> list[Mark]:
    """`kind` is faulty for the move made, reply for the answer to it, or place for a later one."""
    return on(kind, placement.mask if placement else 0)


def in_tray(piece: int) -> list[Mark]:
    return [Mark("piece", PIECES[piece].name)]
