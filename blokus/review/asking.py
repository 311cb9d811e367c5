"""Reviews are asked for by anyone, and worked through by the worker."""

from django.db import transaction

from accounts.models import Player
from blokus.jobs import review_next_position
from blokus.models import Review
from gameportal.matches import fair_play, reviewing
from gameportal.matches.table import Table


@transaction.atomic
def request(table: Table, player: Player) -> None:
    if Review.objects.filter(match=table.match.pk).exists():
        return
    _check(table, player.pk)
    reviewing.queue(review_next_position, table, player)
    Review.objects.get_or_create(match_id=table.match.pk, defaults={"requested_by": player})


def stored(table: Table, player_id: int | None) -> Review | None:
    """Raises RunningError: a stored answer helps as much as a new one."""
    review = Review.objects.select_related("match").filter(match=table.match.pk).first()
    if review and review.is_done:
        _check(table, player_id)
    return review


def _check(table: Table, player_id: int | None) -> None:
    for state in table.history():
        fair_play.check(table.game, state, fair_play.Asker(player_id, table.match.ended_at))
