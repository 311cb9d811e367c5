from django.db.models import Q
from django.utils import timezone

from gameportal.matches.table import Table
from gameportal.models import Seat, Status
from gameportal.notices import board
from gameportal.notices.models import Notice


def visit(table: Table, number: int) -> None:
    """The seat's holder is being shown the position, by a page or by the API."""
    match, now = table.match, timezone.now()
    if match.status == Status.PLAYING and not match.has_acted[number]:
        # With no socket too, so that whoever never acts is known to have looked.
        unseen = Q(present_until=None) | Q(present_until__lt=match.started_at)
        Seat.objects.filter(unseen, pk=table.seats[number].pk).update(present_until=now)
    board.take_down(Notice.objects.filter(player=table.seats[number].player_id, match=match.pk))
