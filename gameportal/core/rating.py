"""Ratings on a scale that chess players know, from openskill's Plackett-Luce model."""

from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_MATCHES, SEVERAL_OPPONENTS = 10, 3
# The most that one player can be up on another, so that a second account is no source of points.
MOST_TRADED = 200


class Skill(NamedTuple):
    value: float = 1500
    # One standard deviation.
    uncertainty: float = 350


# With this beta, a lead of 200 points wins about three matches in four. Tau keeps a settled
# rating able to follow a player who improves.
_MODEL = PlackettLuce(mu=Skill().value, sigma=Skill().uncertainty, beta=175, tau=8)


def after_match(skills: list[Skill], winner: int | None) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    ranks = [float(winner not in (None, seat)) for seat in range(len(skills))]
    return [Skill(player.mu, player.sigma) for (player,) in _MODEL.rate(teams, ranks=ranks)]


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
