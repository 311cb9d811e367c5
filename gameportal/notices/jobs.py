from datetime import timedelta

from django.utils import timezone

from gameportal.jobs.queue import Queue, job
from gameportal.notices import board
from gameportal.notices.models import Notice

_KEPT = timedelta(days=60)


@job("notices.tidy", Queue.TIDYING, every=timedelta(days=1))
def tidy() -> None:
    board.take_down(Notice.objects.filter(created_at__lt=timezone.now() - _KEPT))
