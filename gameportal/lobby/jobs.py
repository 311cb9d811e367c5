from datetime import timedelta

from django.utils import timezone

from gameportal.jobs.queue import Queue, job
from gameportal.models import Match, Seek, Status

# Until then, an old invitation's link still says what became of it.
_UNPLAYED_KEPT = timedelta(days=7)
_BATCH = 200


@job("lobby.tidy", Queue.TIDYING, every=timedelta(hours=1))
def tidy() -> bool:
    now = timezone.now()
    Seek.objects.filter(seen_at__lt=now - timedelta(hours=1)).delete()
    unplayed = Match.objects.filter(
        status=Status.OVER,
        ending__in=("cancelled", "declined", "expired"),
        started_at=None,
        ended_at__lt=now - _UNPLAYED_KEPT,
    )
    batch = list(unplayed.values_list("pk", flat=True)[:_BATCH])
    Match.objects.filter(pk__in=batch).delete()
    return len(batch) == _BATCH
