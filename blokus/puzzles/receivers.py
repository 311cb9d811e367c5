from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events


@receiver(events.guest_adopted)
def keep_missed_wins(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.missed_wins.update(player=account)
