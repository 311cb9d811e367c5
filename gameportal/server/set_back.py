"""When the system's time has gone back, whatever was to happen after a delay still does.

The clocks of matches follow by themselves: to `matches.uptime` it is a gap of negative length.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import F

from gameportal.jobs.models import Job
from gameportal.models import Match
from gameportal.tournaments.models import Stage, Tournament
from gameportal.web import throttle


def follow(by: timedelta) -> None:
    Job.objects.update(due_at=F("due_at") - by)
    Match.objects.exclude(think_at=None).update(think_at=F("think_at") - by)
    Tournament.objects.filter(stage=Stage.BETWEEN).update(next_round_at=F("next_round_at") - by)
    Tournament.objects.exclude(gives_up_at=None).update(gives_up_at=F("gives_up_at") - by)
    # Their windows end by the system's time, and would stay shut for that long.
    transaction.on_commit(throttle.forget_counts_in_redis)
