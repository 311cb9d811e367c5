from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.web.downloads import File, json_file


@receiver(events.guest_adopted)
def keep_phrases(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.phrases.update(player=account)


@receiver(events.collecting_data)
def give_phrases(player: Player, **kwargs: Any) -> list[File]:
    said = player.phrases.order_by("pk").values("match__code", "words", "said_at")
    return [json_file("phrases.json", list(said))]
