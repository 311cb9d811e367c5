from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events


@receiver(events.guest_adopted)
def keep_phrases(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.phrases.update(player=account)
