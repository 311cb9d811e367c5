"""Keeps the computer from playing the same game again."""

from collections.abc import Callable
from random import Random

import numpy as np

from blokus.engine.search import Search
from blokus.rules import Placement

# A move's value is trusted once it has this share of the favourite's visits.
_WELL_SEARCHED = 1 / 5
_RIVALS = 3


def close_move(search: Search, margin: float, rng: Random) -> Placement:
    """Any well searched move whose value is within the margin of the favourite's."""
    best = search.favourite
    close = search.values >= search.values[best] - margin
    trusted = search.visits >= _WELL_SEARCHED * search.visits[best]
    indices: list[int] = np.flatnonzero(close & trusted).tolist()
    return search.placement(rng.choice(indices))


def tried_move(search: Search, margin: float, rng: Random, run: Callable[[], None]) -> Placement:
    """A search dwells on one move, so `close_move` often has no choice.

    This may also pick a rival that was searched little, if it holds up when `run` searches it alone.
    """
    best = search.favourite
    favourite, least = search.placement(best), search.values[best] - margin
    pick = rng.choice([index for index in search.order[:_RIVALS] if search.values[index] >= least])
    if search.visits[pick] >= _WELL_SEARCHED * search.visits[best]:
        return search.placement(pick)
    search.narrow(pick)
    run()
    return search.placement(0) if search.values[0] >= least else favourite
