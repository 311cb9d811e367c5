"""Knows a running match's position however it is turned, mirrored, coloured or reached."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from django.db.models import QuerySet

from blokus import rules
from blokus.rules import State
from blokus.rules.board import images

# Fewer pieces than this are shared by chance.
_TELLTALE_PIECES = 4
# A line of a few moves from the position still tells which move to play in it.
_MOST_FURTHER_PIECES = 3
# In a full position, a piece can be left out or moved without changing what is at stake.
_PIECES_FOR_EACH_MISSING = 8


def copies_among(running: QuerySet[Any], state: State) -> Iterator[tuple[int, bool]]:
    count = len(state.placed)
    lengths = (
        max(1, count - _MOST_FURTHER_PIECES),
        count + max(1, count // (_PIECES_FOR_EACH_MISSING - 1)),
    )
    disguises = [
        {(seat ^ swap, images(piece.mask)[way]) for seat, piece in state.placed}
        for way, swap in product(range(8), (0, 1))
    ]
    for pk, stored in running.filter(ply__range=lengths).values_list("pk", "state"):
        live = {(seat, rules.parse(move).mask) for seat, move in stored["placed"]}
        if any(len(live - asked) <= len(live) // _PIECES_FOR_EACH_MISSING for asked in disguises):
            yield pk, len(live) >= _TELLTALE_PIECES
        elif count and any(asked < live for asked in disguises) and len(live) == count + 1:
            # One step back.
            yield pk, count >= _TELLTALE_PIECES
