from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from gameportal.jobs.queue import Queue, job
from gameportal.models import Match
from gameportal.tournaments import rounds
from gameportal.tournaments.changes import changing_tournament
from gameportal.tournaments.models import Ending, Stage, Tournament

_FORGOTTEN_AFTER = timedelta(days=14)


@job("tournaments.advance", Queue.PROMPT, lease=timedelta(seconds=15))
def advance(code: str) -> None:
    rounds.advance(code)


@job("tournaments.keep_appointment", Queue.PROMPT, lease=timedelta(seconds=15))
def keep_appointment(code: str) -> timedelta | None:
    """For a first round at a stated hour, which stands even if the system's time is changed."""
    rounds.advance(code)
    waiting = Tournament.objects.filter(code=code, stage=Stage.GATHERING)
    moment = waiting.values_list("next_round_at", flat=True).first()
    return max(moment - timezone.now(), timedelta(seconds=1)) if moment else None


@job("tournaments.watch_for_arrivals", Queue.PROMPT, lease=timedelta(seconds=15))
def watch_for_arrivals(code: str) -> timedelta | None:
    """The players of a class or a club come without joining, so nothing else would tell."""
    rounds.advance(code)
    is_waiting = Tournament.objects.filter(code=code).exclude(gives_up_at=None).exists()
    return timedelta(seconds=15) if is_waiting else None


@job("tournaments.end_forgotten", Queue.TIDYING, every=timedelta(hours=6))
def end_forgotten() -> None:
    long_ago = timezone.now() - _FORGOTTEN_AFTER
    lively = Match.objects.playing().filter(
        Q(clock_read_at__gt=long_ago) | Q(due_at__gt=timezone.now())
    )
    idle = Tournament.objects.filter(next_round_at=None, changed_at__lt=long_ago).exclude(
        pairings__match__in=lively
    )
    for code in idle.exclude(stage=Stage.OVER).values_list("code", flat=True):
        with changing_tournament(code) as tournament:
            rounds.finish(tournament, Ending.ABANDONED)
