from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.models import Match, Seat, Status
from gameportal.notices import board
from gameportal.notices.models import OFFERS, Kind, Notice, Subscription
from gameportal.web.timezones import zone_of


def visit(table: Table, number: int) -> None:
    """The seat's holder is being shown the position, by a page or by the API."""
    match, now = table.match, timezone.now()
    if match.status == Status.PLAYING and not match.has_acted[number]:
        # With no socket too, so that whoever never acts is known to have looked.
        unseen = Q(present_until=None) | Q(present_until__lt=match.started_at)
        Seat.objects.filter(unseen, pk=table.seats[number].pk).update(present_until=now)
    see(table.seats[number].player_id, match)


def see(player_id: int | None, match: Match) -> None:
    """Looking answers neither a turn nor an offer, of which only a slow match tells."""
    notices = Notice.objects.filter(player=player_id, match=match.pk)
    if not match.is_live:
        board.put_aside(notices.exclude(kind__in=(Kind.TURN, *OFFERS)))
    elif player_id and notices.delete()[0]:
        announce(board.topic(player_id))


def follow_zone(request: HttpRequest, player_id: int | None) -> None:
    """Mail gives deadlines in the zone in which its reader last played."""
    elsewhere = Subscription.objects.filter(player=player_id).exclude(zone=zone_of(request))
    if "timezone" in request.COOKIES and elsewhere.exists():
        elsewhere.update(zone=zone_of(request))
