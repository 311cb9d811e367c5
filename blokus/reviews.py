"""Reviews: asked for by anyone, worked through by the worker, and summed up for the replay."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from accounts.models import Player
from blokus import fair_play, rules
from blokus.models import Review
from blokus.rules import State
from gameportal.core.text import Text
from gameportal.matches.table import Table
from gameportal.refusals import TooManyError

_LEASE = timedelta(seconds=20)
# On the scale of values, where a close win and a close loss lie more than 1 apart.
_NOTICEABLE_COST = 0.06
_COSTLIEST = 3


class Mistake(NamedTuple):
    ply: int
    seat: int
    cost: float
    better: rules.Placement


def request(table: Table, player: Player) -> None:
    if Review.objects.filter(match=table.match.pk).exists():
        return
    fair_play.refuse_if_running(table.state, player.pk)
    waiting = Review.objects.filter(requested_by=player, due_at__isnull=False).count()
    if waiting >= settings.LIMITS.waiting_reviews:
        raise TooManyError("too_many_reviews", Text("Wait for your other reviews to finish."))
    Review.objects.get_or_create(match_id=table.match.pk, defaults={"requested_by": player})


def review_one_position() -> bool:
    """Returns whether any was waiting."""
    from blokus.engine.player import analyse

    now = timezone.now()
    if not (review := Review.objects.filter(due_at__lte=now).order_by("pk").first()):
        return False
    if Review.objects.filter(pk=review.pk, due_at=review.due_at).update(due_at=now + _LEASE):
        history = Table.of(review.match).history()
        analysis = analyse(history[len(review.opinions)])
        best = rules.notate(analysis.best) if analysis.best else ""
        opinions = [*review.opinions, [round(analysis.value, 3), best]]
        still_ours = Review.objects.filter(pk=review.pk, due_at=now + _LEASE)
        still_ours.update(opinions=opinions, due_at=None if len(opinions) == len(history) else now)
    return True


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
