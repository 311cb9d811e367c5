"""Reviews: asked for by anyone, worked through by the worker, and summed up for the replay."""

from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from accounts.models import Player
from blokus import rules
from blokus.jobs import review_next_position
from blokus.models import Review
from blokus.rules import State
from gameportal.core.refusals import TooManyError
from gameportal.core.text import Text
from gameportal.matches import fair_play
from gameportal.matches.table import Table

# On the scale of values, where a close win and a close loss lie more than 1 apart.
_NOTICEABLE_COST, GRAVE_COST = 0.06, 0.2
_COSTLIEST = 3


class Mistake(NamedTuple):
    ply: int
    seat: int
    cost: float
    better: rules.Placement


@transaction.atomic
def request(table: Table, player: Player) -> None:
    if Review.objects.filter(match=table.match.pk).exists():
        return
    for state in table.history():
        fair_play.check(table.game, state, fair_play.Asker(player.pk, table.match.ended_at))
    if (
        player.jobs.filter(name=review_next_position.name).count()
        >= settings.LIMITS.waiting_reviews
    ):
        raise TooManyError("too_many_reviews", Text("Wait for your other reviews to finish."))
    Review.objects.get_or_create(match_id=table.match.pk, defaults={"requested_by": player})
    review_next_position.add(table.match.pk, player_id=player.pk, key=table.match.code)


def mistakes(review: Review, history: list[State]) -> list[Mistake]:
    """Every move that cost something, in the order of play."""
    found = []
    for ply in range(1, len(review.opinions)):
        (before, best), (after, _) = review.opinions[ply - 1 : ply + 1]
        seat, played = history[ply].placed[-1]
        cost = after - before if seat else before - after
        if cost >= _NOTICEABLE_COST and rules.parse(best) != played:
            found.append(Mistake(ply, seat, cost, rules.parse(best)))
    return found


def costliest(found: list[Mistake], seat: int) -> list[Mistake]:
    own = (mistake for mistake in found if mistake.seat == seat)
    return sorted(own, key=lambda mistake: -mistake.cost)[:_COSTLIEST]
