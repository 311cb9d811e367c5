from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events


@receiver(events.guest_adopted)
def keep_jobs(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.jobs.update(player=account)


@receiver(events.player_leaving)
def drop_unsent_mail(player: Player, **kwargs: Any) -> None:
    player.jobs.filter(name="mail.send").delete()
