"""Tidies away what visitors leave behind."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone

from accounts import signing_in
from accounts.models import FailedSignIn, Player
from gameportal.jobs.queue import Queue, job
from gameportal.models import Submission
from gameportal.web import once

_MAIL_FILES_KEPT = timedelta(days=7)
# By then their session has expired, even if it was saved after it was last renewed.
_GUESTS_KEPT = timedelta(seconds=settings.SESSION_COOKIE_AGE, days=2)
_BATCH = 500


@job("players.tidy_guests", Queue.TIDYING, lease=timedelta(hours=1), every=timedelta(hours=6))
def tidy_guests() -> bool:
    SessionStore.clear_expired()
    long_gone = Player.objects.filter(user=None, seen_at__lt=timezone.now() - _GUESTS_KEPT)
    matchless = long_gone.filter(seats=None, created=None)
    batch = list(matchless.values_list("pk", flat=True)[:_BATCH])
    matchless.filter(pk__in=batch).delete()
    return len(batch) == _BATCH


@job("players.tidy_cache", Queue.TIDYING, every=timedelta(hours=1))
def tidy_cache() -> None:
    """Django drops an expired row only when it is read again, or when the table is full."""
    Submission.objects.filter(made_at__lt=timezone.now() - once.REMEMBERED_FOR).delete()
    FailedSignIn.objects.filter(at__lt=timezone.now() - signing_in.WINDOW).delete()
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM gameportal_cache WHERE expires < %s", [now])


@job("players.tidy_mail", Queue.TIDYING, every=timedelta(hours=6))
def tidy_mail_files() -> None:
    """Without a mail server, mail is written to files, which hold addresses and reset links."""
    if directory := getattr(settings, "EMAIL_FILE_PATH", None):
        for path in Path(directory).glob("*.log"):
            if path.stat().st_mtime < (timezone.now() - _MAIL_FILES_KEPT).timestamp():
                path.unlink(missing_ok=True)
