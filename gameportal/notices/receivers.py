from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.notices import board, turns


@receiver(events.match_changed)
def follow_match(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    turns.follow(table, before)


@receiver(events.guest_adopted)
def keep_notices(guest: Player, account: Player, **kwargs: Any) -> None:
    known = account.notices.exclude(match=None).values("match")
    if guest.notices.exclude(match__in=known).update(player=account):
        announce(board.topic(account.pk))
