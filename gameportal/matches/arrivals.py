from django.db.models import Q
from django.utils import timezone

from gameportal import events
from gameportal.matches.table import Table
from gameportal.models import Seat, Status


def visit(table: Table, number: int) -> None:
    """The seat's holder is being shown the position, by a page or by the API."""
    match, now = table.match, timezone.now()
    if match.status == Status.PLAYING and not match.has_acted[number]:
        # With no socket too, so that whoever never acts is known to have looked.
        unseen = Q(present_until=None) | Q(present_until__lt=match.started_at)
        Seat.objects.filter(unseen, pk=table.seats[number].pk).update(present_until=now)
    events.seat_visited.send(Table, table=table, seat=number)
