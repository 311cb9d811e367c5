"""Level 3: tries each action in many deals that fit what it has seen, and plays on greedily."""

import math
from collections.abc import Iterator
from random import Random

from cardbattle.bot.greedy import greedy_step
from cardbattle.bot.sketch import (
    ATTACK,
    BARRIER,
    END_TURN,
    PLACE,
    SWITCH,
    VALUE,
    Half,
    Sketch,
    Step,
    guess,
)
from cardbattle.rules import View

# Counted in trials and not in seconds, so that a seed decides the choice.
_TRIALS = 600
_MOST_DEALS_PER_ROUND = 80
_TURNS_AHEAD = 4


def best_step(view: View, rng: Random) -> Step:
    """Each round drops the worse half, so the close rivals get the most deals."""
    totals = dict.fromkeys(steps(guess(view, rng)), 0.0)
    rounds = math.ceil(math.log2(len(totals)))
    while len(totals) > 1:
        for _ in range(min(_TRIALS // (rounds * len(totals)), _MOST_DEALS_PER_ROUND)):
            deal = guess(view, rng)
            for step in totals:
                totals[step] += _trial(deal.copy(), step)
        better = sorted(totals, key=totals.__getitem__, reverse=True)[: (len(totals) + 1) // 2]
        totals = {step: totals[step] for step in better}
    return next(iter(totals))


def steps(sketch: Sketch) -> Iterator[Step]:
    """The greedy one first, so that it wins a tie."""
    own = sketch.own
    yield greedy_step(sketch)
    if sketch.may_place and len(own.zone) < 3:
        yield from ((PLACE, card, in_attack) for card in own.hand for in_attack in (True, False))
    for index, piece in enumerate(own.zone):
        if piece.in_attack and piece.may_attack and sketch.turn > 1:
            targets = range(len(sketch.enemy.zone))
            yield from [(ATTACK, index, aim) for aim in targets] or [(BARRIER, index, 0)]
        if piece.may_switch:
            yield SWITCH, index, 0
    yield END_TURN


def _trial(sketch: Sketch, step: Step) -> float:
    """From -1 to 1, for the side that takes the step."""
    own, enemy, last_turn = sketch.own, sketch.enemy, sketch.turn + _TURNS_AHEAD
    sketch.take(step)
    while not sketch.is_over and sketch.turn < last_turn:
        sketch.take(greedy_step(sketch))
    if sketch.is_over:
        # A win now is a little better than one later.
        haste = 1 + 0.01 * (last_turn - sketch.turn)
        return haste * (bool(own.barriers) - bool(enemy.barriers))
    return math.tanh(_worth(own) - _worth(enemy))


def _worth(half: Half) -> float:
    fighters = sum(0.1 + 0.0022 * VALUE[piece.card] ** 2 for piece in half.zone)
    hand = sum(0.0014 * VALUE[card] ** 2 for card in half.hand)
    return 0.8 * math.sqrt(half.barriers) + fighters + hand
