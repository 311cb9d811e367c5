from datetime import timedelta

from django.utils import timezone

from gameportal.jobs.queue import Queue, job
from gameportal.tournaments import rounds
from gameportal.tournaments.changes import changing_tournament
from gameportal.tournaments.models import Ending, Stage, Tournament

_FORGOTTEN_AFTER = timedelta(days=14)


@job("tournaments.end_forgotten", Queue.TIDYING, every=timedelta(hours=6))
def end_forgotten() -> None:
    idle = Tournament.objects.filter(
        next_round_at=None, changed_at__lt=timezone.now() - _FORGOTTEN_AFTER
    )
    for code in idle.exclude(stage=Stage.OVER).values_list("code", flat=True):
        with changing_tournament(code) as tournament:
            rounds.finish(tournament, Ending.ABANDONED)
