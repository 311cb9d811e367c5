from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.notices import board, turns
from gameportal.notices.models import Notice


@receiver(events.match_changed)
def follow_match(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    turns.follow(table, before)


@receiver(events.guest_adopted)
def keep_notices(guest: Player, account: Player, **kwargs: Any) -> None:
    known = account.notices.exclude(match=None).values("match")
    if guest.notices.exclude(match__in=known).update(player=account):
        announce(board.topic(account.pk))


@receiver([events.player_renamed, events.player_leaving])
def show_without_the_old_name(player: Player, **kwargs: Any) -> None:
    about = Notice.objects.filter(match__in=player.seats.values("match"))
    if readers := set(about.values_list("player", flat=True)):
        announce(*map(board.topic, readers))
