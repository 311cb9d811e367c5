"""Does what time has decided, for matches that nobody is acting in."""

from datetime import timedelta

from django.utils import timezone

from gameportal.config.logs import surviving
from gameportal.matches import uptime
from gameportal.matches.changes import changing, schedule, unheld
from gameportal.matches.endings import enforce_deadline
from gameportal.models import Gap, Match

_BATCH = 200
_RETRY = timedelta(seconds=30)


def keep_time() -> bool:
    """Returns whether any deadline was due."""
    if not (until := uptime.last_beat()):
        return False
    until = min(until, timezone.now())
    due = Match.objects.filter(due_at__lte=until).order_by("due_at")
    if not due.exists():
        return False
    codes, gaps = unheld(due, _BATCH), list(Gap.objects.all())
    for code in codes:
        with surviving("Enforcing a deadline"), changing(code) as table:
            uptime.skip(table, gaps)
            if not enforce_deadline(table, until):
                schedule(table)
    # What is still due has failed, and must not hold up the rest.
    due.filter(code__in=codes).update(due_at=timezone.now() + _RETRY)
    return bool(codes)
