from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, QuerySet

from gameportal.live.fragments import Context, LiveFragment
from gameportal.models import Match, Seat, Status
from gameportal.notices import board
from gameportal.notices.models import Notice
from gameportal.notices.wording import shown

_MOST_SHOWN = 20


def awaited_seats(player_id: int) -> QuerySet[Seat]:
    """Where another person waits for the player in a slow match, the most pressing first."""
    # Every page asks, and the query below takes long to build.
    clocks = Match.objects.playing().filter(seats__player=player_id).values_list("clock", flat=True)
    if all("+" in clock for clock in clocks):
        return Seat.objects.none()
    rival = Seat.objects.filter(match=OuterRef("match"), player__isnull=False).exclude(
        player=player_id
    )
    seats = Seat.objects.filter(
        Exists(rival), player=player_id, match__status=Status.PLAYING, match__to_move=F("number")
    )
    slow = seats.exclude(match__clock__contains="+").select_related("match")
    return slow.order_by(F("match__due_at").asc(nulls_last=True), "match__clock_read_at")


@dataclass(frozen=True)
class Bell(LiveFragment):
    player_id: int
    template = "notices/bell.html"

    def topics(self) -> list[str]:
        return [board.topic(self.player_id)]

    def load(self) -> Context:
        notices = Notice.objects.filter(player=self.player_id).order_by("-pk")
        items = shown(notices[:_MOST_SHOWN])
        return {
            "items": items,
            "count": notices.count() if items else 0,
            "call": next((item for item in items if item.is_call), None),
            # Two, since one of them may be the table that the reader is at.
            "awaited": list(awaited_seats(self.player_id)[:2]),
        }
