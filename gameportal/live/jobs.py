from datetime import timedelta

from django.utils import timezone

from gameportal.jobs.queue import Queue, job
from gameportal.live.models import News

_NEWS_KEPT = timedelta(minutes=10)


@job("live.tidy", Queue.TIDYING, every=_NEWS_KEPT)
def tidy() -> None:
    News.objects.filter(made_at__lt=timezone.now() - _NEWS_KEPT).delete()
