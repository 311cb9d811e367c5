"""Seats hold a copy of their player's name, so a new name has to reach them."""

from django.db import transaction

from accounts.models import Player
from gameportal import events
from gameportal.matches import policies
from gameportal.matches.changes import changing
from gameportal.models import Match


@transaction.atomic
def rename(player: Player, name: str) -> None:
    spared = [] if player.user_id else policies.origins_that_name_guests()
    held = Match.objects.unfinished().filter(seats__player=player).order_by("pk")
    held = held.exclude(origin__in=spared)
    for code in dict.fromkeys(held.values_list("code", flat=True)):
        with changing(code) as table:
            for seat in table.seats:
                if seat.player_id == player.pk:
                    seat.name = name
    player.seats.exclude(match__origin__in=spared).update(name=name)
    player.name = name
    player.save(update_fields=["name"])
    events.player_renamed.send(Player, player=player)
