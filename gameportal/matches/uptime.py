"""Nobody is charged for time during which the site was down.

Web processes beat a heartbeat, and the first beat after a silence stores it as a `Gap`. A match
skips the gaps before time decides anything in it, which is harmless to do twice. So nothing waits
for the other matches, which follow a batch at a time.
"""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from gameportal.config.logs import surviving
from gameportal.matches import clocks
from gameportal.matches.changes import changing, unheld
from gameportal.matches.table import Table
from gameportal.models import Gap, Heartbeat, Match, Status

BEAT_SECONDS = 0.5
_OUTAGE = timedelta(seconds=2)
# For each look, four times a second.
_BATCH = 25

logger = logging.getLogger(__name__)
# When this process last beat, by the wall clock, which goes on while a laptop sleeps, and the
# gaps that it knew of then.
_own_last_beat: tuple[datetime, list[Gap]] | None = None
# From when, and until when, moves have come in this process with no outage between two.
_moving: tuple[datetime, datetime] | None = None


def last_beat() -> datetime | None:
    latest: datetime | None = Heartbeat.objects.aggregate(at=Max("beat_at"))["at"]
    return latest


def beat(when_set_back: Callable[[timedelta], None]) -> None:
    global _own_last_beat
    with transaction.atomic():
        # One reading for all that follows, so that a stall in between is the next beat's gap.
        last, now = last_beat(), timezone.now()
        if gap := _between(last, now):
            _store(gap, when_set_back)
        # Whoever holds a row, and for however long, there is another.
        free = Heartbeat.objects.select_for_update(skip_locked=True).values_list("pk", flat=True)
        if spare := list(free):
            Heartbeat.objects.filter(pk=spare.pop()).update(beat_at=now)
        else:
            Heartbeat.objects.create(beat_at=now)
        if spare:
            Heartbeat.objects.filter(pk__in=spare).delete()
        known = list(Gap.objects.all())
    _own_last_beat = now, known


def _between(last: datetime | None, now: datetime) -> Gap | None:
    if not last or abs(now - last) < _OUTAGE:
        return None
    # A busy process beats late. Giving time back would redraw every match, and make it busier.
    if _moving and last < now and _moving[0] - last < _OUTAGE > abs(now - _moving[1]):
        return None
    return Gap(began=last, ended=now)


def note_a_move() -> None:
    """Someone has changed their match, so the site is up."""
    global _moving
    now = timezone.now()
    _moving = _moving[0] if _moving and abs(now - _moving[1]) < _OUTAGE else now, now


def _store(gap: Gap, when_set_back: Callable[[timedelta], None]) -> None:
    if not Gap.objects.update_or_create(began=gap.began, defaults={"ended": gap.ended})[1]:
        return
    if (length := gap.ended - gap.began) > timedelta():
        news = "The site was down for %.0f s. No clock was charged."
    else:
        news = "The system's time went back by %.0f s. The clocks have followed."
        Gap.objects.filter(ended__gt=gap.ended).delete()
        when_set_back(-length)
    transaction.on_commit(lambda: logger.info(news, abs(length.total_seconds())))


def gaps() -> list[Gap]:
    """With no query while the heart beats. A request can be ahead of the first beat after one."""
    if _own_last_beat is None:
        return []
    if abs(timezone.now() - _own_last_beat[0]) < _OUTAGE:
        return _own_last_beat[1]
    unstored = _between(last_beat(), timezone.now())
    return [*Gap.objects.all(), *([unstored] if unstored else [])]


def skip(table: Table, missed: Iterable[Gap]) -> None:
    match = table.match
    for gap in missed if match.status == Status.PLAYING else ():
        if gap.ended < gap.began:
            is_affected = match.clock_read_at > timezone.now()
        else:
            is_affected = bool(match.clock) and match.clock_read_at < gap.ended
        if is_affected:
            clocks.charge(table, gap.began)
            match.clock_read_at = gap.ended


def give_back() -> None:
    """Brings the matches that nobody has touched past the gaps, each in its own transaction."""
    for gap in gaps():
        if gap.pk is None:
            return
        affected = Q(clock_read_at__lt=gap.ended) & ~Q(clock="")
        if gap.ended < gap.began:
            affected = Q(clock_read_at__gt=timezone.now())
        if (matches := Match.objects.playing().filter(affected)).exists():
            for code in unheld(matches, _BATCH):
                with surviving("Giving time back"), changing(code) as table:
                    skip(table, gaps())
        # While a stalled client holds the beat that began it, it would be found anew.
        elif not Heartbeat.objects.filter(beat_at=gap.began).exists():
            Gap.objects.filter(pk=gap.pk, ended=gap.ended).delete()
