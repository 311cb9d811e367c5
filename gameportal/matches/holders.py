"""What happens to matches when the person behind their seats signs in or leaves for good."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player, User
from gameportal import events
from gameportal.matches.changes import changing
from gameportal.matches.endings import clear_offer, finish
from gameportal.matches.turns import give_up
from gameportal.models import Match, Status


@transaction.atomic
def adopt(guest: Player, account: Player) -> None:
    """Moves a guest's matches to the account that they signed in to."""
    for code in _codes(Match.objects.unfinished().filter(seats__player=guest)):
        with changing(code) as table:
            for seat in table.seats:
                if seat.player_id == guest.pk:
                    seat.player_id, seat.name, seat.has_account = account.pk, account.name, True
    guest.seats.update(player=account, name=account.name, has_account=True)
    guest.created.update(creator=account)
    events.guest_adopted.send(Player, guest=guest, account=account)
    guest.delete()


@transaction.atomic
def delete_account(user: User) -> None:
    """Opponents keep the matches, without the name. Running ones are resigned."""
    player = user.player
    involved = Q(seats__player=player) | Q(invited=player, status=Status.WAITING)
    needs_closing = ~Q(status=Status.OVER, offer="")
    for code in _codes(Match.objects.filter(involved, needs_closing)):
        with changing(code) as table:
            own = [seat for seat in table.seats if seat.player_id == player.pk]
            if table.match.status == Status.WAITING:
                finish(table, "cancelled")
            elif table.match.status == Status.PLAYING:
                give_up(table, own[0].number)
            clear_offer(table)
        # A second change, since the end of the match is rated while they still hold the seat.
        with changing(code) as table:
            for seat in table.seats:
                if seat.player_id == player.pk:
                    seat.player_id, seat.name, seat.has_account = None, "", False
    player.seats.update(player=None, name="", has_account=False)
    player.created.filter(imported=True).delete()
    events.player_leaving.send(Player, player=player)
    user.delete()


def _codes(matches: QuerySet[Match]) -> list[str]:
    """In the order in which every transaction locks several matches."""
    return list(dict.fromkeys(matches.order_by("pk").values_list("code", flat=True)))
