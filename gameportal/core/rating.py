"""Ratings by Glickman's Glicko system, on Elo's scale: a lead of 200 points scores 76%."""

import math
from collections.abc import Sequence
from typing import NamedTuple

PROVISIONAL_MATCHES, SEVERAL_OPPONENTS = 10, 3
# The most that one player can be up on another, so that a second account is no source of points.
MOST_TRADED = 200

# The logarithm of the odds that one point stands for.
_PER_POINT = math.log(10) / 400
# Doubt that each match adds, so that a settled rating can follow a player who improves.
_DRIFT = 8


class Skill(NamedTuple):
    value: float = 1500
    # One standard deviation.
    uncertainty: float = 350


class FirstMove(NamedTuple):
    """What the first player scores between equals, up to a rating of 1500 and from 2200."""

    among_beginners: float = 0.5
    among_experts: float = 0.5

    def points(self, rating: float) -> float:
        """The lead in rating that is worth as much."""
        low, high = (math.log(score / (1 - score)) / _PER_POINT for score in self)
        return low + (high - low) * min(max((rating - 1500) / 700, 0), 1)


def after_match(skills: Sequence[Skill], winner: int | None, first_move: FirstMove) -> list[Skill]:
    """`skills` is by seat, and seat 0 moved first."""
    first, second = skills
    lead = first.value - second.value + first_move.points((first.value + second.value) / 2)
    score = 0.5 if winner is None else 1 - winner
    return [_updated(first, second, lead, score), _updated(second, first, -lead, 1 - score)]


def _updated(own: Skill, other: Skill, lead: float, score: float) -> Skill:
    # A match says less, the less is known of the opponent.
    slope = _PER_POINT / math.sqrt(1 + 3 * (_PER_POINT * other.uncertainty / math.pi) ** 2)
    expected = 1 / (1 + math.exp(-slope * lead))
    variance = 1 / (1 / (own.uncertainty**2 + _DRIFT**2) + slope**2 * expected * (1 - expected))
    return Skill(own.value + variance * slope * (score - expected), math.sqrt(variance))


def within_allowance(before: list[Skill], after: list[Skill], gained: list[int]) -> list[Skill]:
    """`gained` is what each has lately won from the other. Past the limit, a match counts less."""
    gains = (new.value - old.value for old, new in zip(before, after, strict=True))
    shares = (
        max(0, MOST_TRADED - had) / gain
        for gain, had in zip(gains, gained, strict=True)
        if gain > 0
    )
    share = min([1, *shares])
    return [
        Skill(*(a + share * (b - a) for a, b in zip(old, new, strict=True)))
        for old, new in zip(before, after, strict=True)
    ]
