"""Nobody is charged for time during which the site was down.

Web processes beat a heartbeat. The first beat after a gap gives the gap back to every running
clock, and the worker enforces only the deadlines that fell before the last beat.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from gameportal.matches.changes import changing
from gameportal.models import Heartbeat, Match

BEAT_SECONDS = 0.5
_OUTAGE = timedelta(seconds=2)

logger = logging.getLogger(__name__)
# By the wall clock, which goes on while a laptop sleeps.
_own_last_beat: datetime | None = None


def last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("beat_at", flat=True).first()


def beat() -> None:
    global _own_last_beat
    with transaction.atomic():
        now = timezone.now()
        if not Heartbeat.objects.filter(beat_at__gt=now - _OUTAGE).update(beat_at=now):
            _resume()
    _own_last_beat = timezone.now()


def catch_up() -> None:
    """For a request that may have reached the database ahead of the first beat after a gap."""
    if _own_last_beat and timezone.now() - _own_last_beat > _OUTAGE:
        beat()


@transaction.atomic
def _resume() -> None:
    hearts = Heartbeat.objects.select_for_update()
    heart, _ = hearts.get_or_create(pk=1, defaults={"beat_at": timezone.now()})
    now = timezone.now()
    if (gap := now - heart.beat_at) >= _OUTAGE:
        timed = Match.objects.playing().exclude(clock="").order_by("pk")
        for code in timed.values_list("code", flat=True):
            with changing(code) as table:
                table.match.clock_read_at = min(table.match.clock_read_at + gap, now)
                for seat in table.seats:
                    if seat.present_until and seat.present_until < now:
                        seat.present_until = min(seat.present_until + gap, now)
        logger.info("The site was down for %.0f s. No clock was charged.", gap.total_seconds())
    heart.beat_at = timezone.now()
    heart.save()
