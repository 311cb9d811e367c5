"""Tidies away what visitors leave behind."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts import signing_in
from accounts.models import FailedSignIn, Player
from gameportal.jobs.queue import Queue, job
from gameportal.models import Submission
from gameportal.web import once

# By then their session has expired, even if it was saved after it was last renewed.
_GUESTS_KEPT = timedelta(seconds=settings.SESSION_COOKIE_AGE, days=2)
_BATCH = 500


# The names of these two are stored, so they stay as they are.
@job("players.tidy_guests", Queue.TIDYING, lease=timedelta(hours=1), every=timedelta(hours=6))
def tidy_guests() -> bool:
    SessionStore.clear_expired()
    long_gone = Player.objects.filter(user=None, seen_at__lt=timezone.now() - _GUESTS_KEPT)
    matchless = long_gone.filter(seats=None, created=None, school_class=None)
    batch = list(matchless.values_list("pk", flat=True)[:_BATCH])
    matchless.filter(pk__in=batch).delete()
    return len(batch) == _BATCH


@job("players.tidy_cache", Queue.TIDYING, every=timedelta(hours=1))
def tidy_short_lived() -> None:
    Submission.objects.filter(made_at__lt=timezone.now() - once.REMEMBERED_FOR).delete()
    FailedSignIn.objects.filter(at__lt=timezone.now() - signing_in.WINDOW).delete()
