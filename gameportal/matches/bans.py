"""What a ban does to an account's matches."""

from django.db import transaction
from django.db.models import Q

from accounts.models import Player, User
from gameportal import events
from gameportal.matches.changes import changing
from gameportal.matches.endings import clear_offer, finish
from gameportal.models import Match, Status


@transaction.atomic
def ban(user: User) -> None:
    """Open matches are cancelled. Running ones go to the opponent, unrated."""
    player = user.player
    involved = Q(seats__player=player) | Q(invited=player, status=Status.WAITING)
    unsettled = Match.objects.filter(involved, ~Q(status=Status.OVER, offer="")).order_by("pk")
    for code in dict.fromkeys(unsettled.values_list("code", flat=True)):
        with changing(code) as table:
            if table.match.status == Status.WAITING:
                finish(table, "cancelled")
            elif table.match.status == Status.PLAYING:
                table.match.rated = False
                finish(table, "banned", int(table.seats[0].player_id == player.pk))
            clear_offer(table)
    user.is_active = False
    user.save(update_fields=["is_active"])
    events.player_banned.send(Player, player=player)
