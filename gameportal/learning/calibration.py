"""Measures a ladder's rungs, from games between neighbouring strengths."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, pvariance
from typing import Any, NamedTuple

from gameportal.core.strength import POINTS_PER_SPREAD, level_for_a_move
from gameportal.games import Game


class Step(NamedTuple):
    """All for the stronger of the two."""

    score: float
    points: float
    # One standard error of the points.
    error: float
    first_lead: float
    spread: float


def margin_of_a_game(game: Game[Any], strengths: Sequence[float], rng: Random) -> float:
    """For the first seat. `strengths` is by seat."""
    rules = game.rules
    state = rules.start(rules.new_setup(rng))
    while (seat := rules.to_move(state)) is not None:
        level = level_for_a_move(strengths[seat], rng)
        state = rules.apply(state, game.choose(rules.view(state, seat), level, rng))
    outcome = rules.outcome(state)
    assert outcome is not None
    return game.margin(rules.view(state, None), outcome)


def measure(game: Game[Any], weaker: float, stronger: float, games: int, seed: int) -> Step:
    """The stronger takes each side in half of the games."""

    def margins(*strengths: float) -> Iterator[float]:
        for number in range(max(games // 2, 2)):
            yield margin_of_a_game(game, strengths, Random(f"{seed} {strengths} {number}"))

    first = list(margins(stronger, weaker))
    second = [-margin for margin in margins(weaker, stronger)]
    both = first + second
    spread = math.sqrt((pvariance(first) + pvariance(second)) / 2) or 1
    return Step(
        score=fmean((1 + (margin > 0) - (margin < 0)) / 2 for margin in both),
        points=POINTS_PER_SPREAD * fmean(both) / spread,
        error=POINTS_PER_SPREAD / math.sqrt(len(both)),
        first_lead=(fmean(first) - fmean(second)) / 2,
        spread=spread,
    )
