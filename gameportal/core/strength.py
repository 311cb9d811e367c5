"""Strengths between the computer's levels, and what each is worth on the ladder."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from gameportal.core.rating import Skill

# The lead in rating that is worth one standard deviation of a game's margin. On Elo's scale 200
# points score 76%, and that is how often a normal margin with a mean of 0.71 is positive.
POINTS_PER_SPREAD = 283
# Doubt that each game adds, so that the rating follows a player who improves.
_DRIFT = 20
# No margin grows for ever, so one beyond this many spreads says only "at least so much".
_ROUT = 1.5


def level_for_a_move(strength: float, rng: Random) -> int:
    """Strength 2.3 plays three moves in ten as level 3, and the others as level 2."""
    level, share = divmod(strength, 1)
    return int(level) + bool(share and rng.random() < share)


class Rung(NamedTuple):
    strength: float
    rating: float
    # Of a game's margin between two of this strength: the mean for the first player, and the
    # standard deviation.
    first_lead: float
    spread: float


class Ladder(NamedTuple):
    """`gameportal ladder` measures the rungs."""

    rungs: Sequence[Rung]
    newcomer: Skill

    def at(self, strength: float) -> Rung:
        return self._between("strength", strength)

    def strength_for(self, rating: float) -> float:
        return round(self._between("rating", rating).strength, 1)

    def after(self, skill: Skill, strength: float, seat: int, margin: float) -> Skill:
        """A Kalman filter, for which one game's margin is one noisy reading of the rating."""
        rung = self.at(strength)
        spreads = (margin - rung.first_lead * (-1 if seat else 1)) / rung.spread
        surprise = rung.rating + POINTS_PER_SPREAD * spreads - skill.value
        variance = skill.uncertainty**2 + _DRIFT**2
        gain = variance / (variance + POINTS_PER_SPREAD**2)
        change = gain * surprise
        # A win never costs points, even a narrower one than expected, and a loss never earns any.
        if margin:
            change = max(change, 1) if margin > 0 else min(change, -1)
        is_rout = abs(surprise) > _ROUT * POINTS_PER_SPREAD
        doubt = skill.uncertainty if is_rout else math.sqrt(variance * (1 - gain))
        return Skill(max(skill.value + change, 0), doubt)

    def _between(self, column: str, wanted: float) -> Rung:
        for low, high in pairwise(self.rungs):
            start, end = getattr(low, column), getattr(high, column)
            if wanted <= end:
                share = max(wanted - start, 0) / (end - start)
                return Rung(*(a + share * (b - a) for a, b in zip(low, high, strict=True)))
        return self.rungs[-1]
