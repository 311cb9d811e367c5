from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.live.topics import announce
from gameportal.lobby.parts import LOBBY, matches_topic
from gameportal.matches.table import Table


@receiver(events.match_changed)
def refresh_lists(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    if before.get("status") != table.match.status:
        players = {table.match.invited_id, *(seat.player_id for seat in table.seats)}
        announce(LOBBY, *(matches_topic(player) for player in players if player))


@receiver(events.guest_adopted)
def show_new_name(account: Player, **kwargs: Any) -> None:
    announce(LOBBY, matches_topic(account.pk))
