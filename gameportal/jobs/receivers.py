from datetime import timedelta
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.jobs import mail
from gameportal.jobs.models import Job
from gameportal.models import Match


@receiver(events.guest_adopted)
def keep_jobs(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.jobs.update(player=account)


@receiver(events.player_leaving)
def drop_unsent_mail(player: Player, **kwargs: Any) -> None:
    player.jobs.filter(name=mail.send.name).delete()


@receiver(events.time_set_back)
def keep_delays(by: timedelta, **kwargs: Any) -> None:
    Job.objects.update(due_at=F("due_at") - by)
    Match.objects.exclude(think_at=None).update(think_at=F("think_at") - by)
