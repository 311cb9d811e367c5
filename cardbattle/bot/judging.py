"""Judges a decision by what its maker could know: over many deals that fit their view."""

import math
import statistics
from random import Random
from typing import NamedTuple

from cardbattle import rules
from cardbattle.bot.greedy import greedy_step
from cardbattle.bot.sampling import best_step, steps
from cardbattle.bot.sketch import Sketch, Step, guess
from cardbattle.rules import Action, Place, State, View

_DEALS, _GRAPH_DEALS = 500, 200
# A match has dozens of decisions, so two standard errors would accuse one in most of them.
_STANDARD_ERRORS = 3
_NOTICEABLE = 0.03


class Slip(NamedTuple):
    better: Action
    # The chance of winning that the decision gave up, and that figure's standard error.
    cost: float
    error: float


def judge(view: View, played: Action, rng: Random) -> Slip | None:
    """The rival is chosen on some deals and measured on others, lest its luck count as merit."""
    sketch, rival = guess(view, rng), best_step(view, rng)
    own = next(step for step in steps(sketch) if _is_same(sketch.action(step), played))
    if own == rival:
        return None
    deals = (guess(view, rng) for _ in range(_DEALS))
    gains = [_result(deal.copy(), rival) - _result(deal, own) for deal in deals]
    cost, error = statistics.fmean(gains), statistics.stdev(gains) / math.sqrt(_DEALS)
    is_clear = cost > max(_STANDARD_ERRORS * error, _NOTICEABLE)
    return Slip(sketch.action(rival), cost, error) if is_clear else None


def first_seats_chance(state: State, rng: Random) -> float:
    """With both hands known, but not the order of the decks. A draw counts half."""
    if state.outcome:
        return 0.5 if state.outcome.winner is None else 1 - state.outcome.winner
    first, second = (rules.view(state, seat).sides[seat] for seat in (0, 1))
    view = View(None, (first, second), state.turn, (), None)
    deals = (guess(view, rng) for _ in range(_GRAPH_DEALS))
    movers = statistics.fmean(_result(deal, greedy_step(deal)) for deal in deals)
    return 1 - movers if state.turn.seat else movers


def _is_same(one: Action, other: Action) -> bool:
    """It does not matter into which slot a card goes."""
    if isinstance(one, Place) and isinstance(other, Place):
        return (one.card, one.in_attack) == (other.card, other.in_attack)
    return one == other


def _result(sketch: Sketch, step: Step) -> float:
    """For the side that takes the step, when both then play as level 2 does."""
    own, enemy = sketch.own, sketch.enemy
    sketch.take(step)
    while not sketch.is_over:
        sketch.take(greedy_step(sketch))
    return (1 + bool(own.barriers) - bool(enemy.barriers)) / 2
