"""Ratings on a scale that chess players know, from openskill's Plackett-Luce model."""

from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 10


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
