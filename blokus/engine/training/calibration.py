"""Do the chances come true? Compares them with the results of games against itself."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from statistics import mean
from typing import NamedTuple

from blokus import rules
from blokus.engine.analysis import best_moves
from blokus.engine.chances import chance, curve
from blokus.engine.player import choose_move

# Games open at this level, for up to this many moves, so that they differ and some are lopsided.
_OPENING_LEVEL, _LONGEST_OPENING = 4, 6
_BANDS = 5


class Forecast(NamedTuple):
    value: float
    pieces: int
    # Like the value, for the mover: 1, 0.5 or 0.
    score: float


class Band(NamedTuple):
    positions: int
    # Both for the side that was thought ahead.
    foretold: float
    scored: float


def forecasts(games: int, simulations: int, seed: int) -> Iterator[Forecast]:
    """Solved positions need no curve, and are left out."""
    rng = Random(seed)
    for _ in range(games):
        state, seen = rules.start({}), []
        for _ in range(rng.randint(2, _LONGEST_OPENING)):
            state = rules.apply(state, choose_move(state, _OPENING_LEVEL, rng))
        while state.turn is not None:
            (best,) = best_moves(state, simulations, 1)
            if best.margin is None:
                seen.append((best.value, len(state.placed), state.turn))
            state = rules.apply(state, best.move)
        left = rules.scores(state)
        for value, pieces, seat in seen:
            score = 0.5 if left[0] == left[1] else float(left[seat] < left[1 - seat])
            yield Forecast(value, pieces, score)


def bands(found: Sequence[Forecast]) -> list[Band]:
    groups: list[list[tuple[float, float]]] = [[] for _ in range(_BANDS)]
    for value, pieces, score in found:
        foretold = chance(abs(value), pieces)
        band = min(int((2 * foretold - 1) * _BANDS), _BANDS - 1)
        groups[band].append((foretold, score if value >= 0 else 1 - score))
    return [
        Band(len(group), mean(pair[0] for pair in group), mean(pair[1] for pair in group))
        for group in groups
        if group
    ]


def best_fit(found: Sequence[Forecast]) -> tuple[float, float]:
    """The curve's steepness and growth under which the results were likeliest."""

    def surprise(shape: tuple[float, float]) -> float:
        chances = ((curve(value, pieces, *shape), score) for value, pieces, score in found)
        return -sum(s * math.log(p + 1e-9) + (1 - s) * math.log(1 - p + 1e-9) for p, s in chances)

    return min(product([n / 5 for n in range(8, 30)], [n / 5 for n in range(16)]), key=surprise)
