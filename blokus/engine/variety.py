"""Keeps the computer from playing the same game again."""

from collections.abc import Callable, Iterable
from random import Random

import numpy as np

from blokus import rules
from blokus.engine import mirror
from blokus.engine.search import Search
from blokus.rules import Placement, State

# A move's value is trusted once it has this share of the favourite's visits.
_WELL_SEARCHED = 1 / 5
_RIVALS = 3
# Earlier moves are shared by too many games to be blamed for one of them.
_FIRST_BLAMED_PLY = 8


def close_move(search: Search, margin: float, rng: Random) -> Placement:
    """Any well searched move whose value is within the margin of the favourite's."""
    best = search.favourite
    close = search.values >= search.values[best] - margin
    trusted = search.visits >= _WELL_SEARCHED * search.visits[best]
    indices: list[int] = np.flatnonzero(close & trusted).tolist()
    return search.placement(rng.choice(indices))


def tried_move(search: Search, margin: float, rng: Random, run: Callable[[], None]) -> Placement:
    """A search dwells on one move, so `close_move` often has no choice.

    This may also pick a less searched rival, if it holds up when `run` searches it alone.
    """
    best = search.favourite
    favourite, least = search.placement(best), search.values[best] - margin
    pick = rng.choice([index for index in search.order[:_RIVALS] if search.values[index] >= least])
    enough = _WELL_SEARCHED * search.visits[best]
    if search.visits[pick] >= enough:
        return search.placement(pick)
    search.narrow(pick)
    run()
    # The first search may have left too little time or room for this one.
    holds_up = search.visits[0] >= enough and search.values[0] >= least
    return search.placement(0) if holds_up else favourite


def untried_moves(state: State, defeats: Iterable[State]) -> list[Placement]:
    """The legal moves, less any that it played here in a game that it went on to lose.

    A position is known however it is turned, and in whatever order its pieces came.
    """
    moves, ply = list(rules.legal(state)), len(state.placed)
    if ply < _FIRST_BLAMED_PLY:
        return moves
    views = [
        (symmetry, {(seat, mirror.image_of(move, symmetry)) for seat, move in state.placed})
        for symmetry in mirror.SYMMETRIES
    ]
    blamed = {
        # Each symmetry undoes itself.
        mirror.image_of(lost.placed[ply][1], symmetry)
        for lost in defeats
        if ply < len(lost.placed) and lost.placed[ply][0] == state.turn
        for symmetry, pieces in views
        if pieces.issuperset(lost.placed[:ply])
    }
    return [move for move in moves if move not in blamed] or moves
