"""Tidies away what visitors leave behind."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts import signing_in
from accounts.models import FailedSignIn, Player
from accounts.players import GUEST_KEY
from gameportal.jobs.queue import Queue, job

_MAIL_FILES_KEPT = timedelta(days=7)
_BATCH = 500


@job("players.tidy_guests", Queue.TIDYING, lease=timedelta(hours=1), every=timedelta(hours=6))
def tidy_guests() -> None:
    SessionStore.clear_expired()
    matchless = Player.objects.filter(user=None, seats=None, created=None)
    # Listed before the sessions are read, so that a guest who arrives meanwhile is safe.
    if not (unused := set(matchless.values_list("pk", flat=True))):
        return
    decode = SessionStore().decode
    for data in Session.objects.values_list("session_data", flat=True).iterator():
        unused.discard(decode(data).get(GUEST_KEY, 0))
    gone = sorted(unused)
    for start in range(0, len(gone), _BATCH):
        matchless.filter(pk__in=gone[start : start + _BATCH]).delete()


@job("players.tidy_cache", Queue.TIDYING, every=timedelta(hours=1))
def tidy_cache() -> None:
    """Django drops an expired row only when it is read again, or when the table is full."""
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
