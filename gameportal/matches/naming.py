"""Seats hold a copy of their player's name, so a new name has to reach them."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from gameportal import events
from gameportal.matches import policies
from gameportal.matches.changes import changing
from gameportal.models import Seat, Status


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """It takes the place of every name that the player has gone by."""
    spared = [] if player.user_id else policies.origins_that_name_guests()
    rename_seats(player.seats.exclude(match__origin__in=spared), name)
    player.name, player.private_name = name, ""
    player.save(update_fields=["name", "private_name"])
    events.player_renamed.send(Player, player=player)


def rename_seats(seats: QuerySet[Seat], name: str) -> None:
    """A table that may be open shows it at once."""
    on_show = seats.exclude(match__status=Status.OVER).order_by("match")
    for code, number in on_show.values_list("match__code", "number"):
        with changing(code) as table:
            table.seats[number].name = name
    seats.update(name=name)
