from datetime import timedelta

from django.utils import timezone

from gameportal.jobs.queue import Queue, job
from gameportal.lobby import pairing
from gameportal.models import Match, Status

# Until then, an old invitation's link still says what became of it.
_UNPLAYED_KEPT = timedelta(days=7)
_BATCH = 200
_PAIRING_PAUSE = timedelta(seconds=1)


@job("lobby.pair", Queue.PROMPT, lease=timedelta(seconds=10))
def keep_pairing(match_id: int) -> timedelta | None:
    """Ranges widen and hosts come back, so a seek looks again for as long as it stands."""
    own = Match.objects.waiting().filter(pk=match_id).first()
    if own is None:
        return None
    alike = Match.objects.waiting().filter(listed=True, game=own.game, clock=own.clock)
    # One who is alone need not look again until another match is listed.
    if alike.filter(creator__is_bot=False).exclude(
        creator=own.creator_id
    ).exists() and not pairing.pair(own):
        return _PAIRING_PAUSE
    return None


@job("lobby.withdraw", Queue.PROMPT, lease=timedelta(seconds=10))
def withdraw_seek(code: str) -> None:
    pairing.cancel(code)


@job("lobby.tidy", Queue.TIDYING, every=timedelta(hours=1))
def tidy() -> bool:
    now = timezone.now()
    unplayed = Match.objects.filter(
        status=Status.OVER,
        ending__in=("cancelled", "declined", "expired"),
        started_at=None,
        ended_at__lt=now - _UNPLAYED_KEPT,
    )
    batch = list(unplayed.values_list("pk", flat=True)[:_BATCH])
    Match.objects.filter(pk__in=batch).delete()
    return len(batch) == _BATCH
