"""What happens to matches when a player signs in, is renamed, is banned or leaves for good."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player, User
from gameportal import events
from gameportal.config.connections import make_way
from gameportal.matches import policies
from gameportal.matches.changes import changing
from gameportal.matches.endings import clear_offer, finish
from gameportal.matches.turns import give_up
from gameportal.models import Match, Offer, Seat, Status

# For so long after its end, a match's table may still be open, and is told of a new name.
_LINGERING = timedelta(hours=1)
_DELETED_AT_ONCE = 100


@transaction.atomic
def adopt(guest: Player, account: Player) -> None:
    """Moves a guest's matches to the account that they signed in to."""
    for code in _codes(Match.objects.filter(_on_show(), seats__player=guest)):
        with changing(code) as table:
            for seat in table.seats:
                if seat.player_id == guest.pk:
                    seat.player_id, seat.name, seat.has_account = account.pk, account.name, True
    guest.seats.update(player=account, name=account.name, has_account=True)
    guest.created.update(creator=account)
    events.guest_adopted.send(Player, guest=guest, account=account)
    guest.delete()


def delete_account(user: User) -> None:
    """The bulk goes first, so that the one transaction at the end is short."""
    delete_matches(user.player.created.filter(imported=True))
    delete_matches(Match.objects.filter(school_class__leader=user.player, status=Status.OVER))
    with transaction.atomic():
        leave_every_seat(user.player)
        user.delete()


def delete_matches(matches: QuerySet[Match]) -> None:
    """A few at a time, with pauses in which other processes can have SQLite's one lock."""
    ids = list(matches.values_list("pk", flat=True))
    for start in range(0, len(ids), _DELETED_AT_ONCE):
        if start:
            make_way()
        Match.objects.filter(pk__in=ids[start : start + _DELETED_AT_ONCE]).delete()


@transaction.atomic
def leave_every_seat(player: Player) -> None:
    """Opponents keep the matches, without the name. Running ones are resigned."""
    _lock_what_they_run(player)
    involved = Q(seats__player=player) | Q(invited=player, status=Status.WAITING)
    on_show = _codes(Match.objects.filter(involved, _on_show()))
    for code in on_show:
        with changing(code) as table:
            own = [seat for seat in table.seats if seat.player_id == player.pk]
            if table.match.status == Status.WAITING:
                finish(table, "cancelled")
            elif table.match.status == Status.PLAYING:
                give_up(table, own[0].number)
            clear_offer(table)
    events.player_leaving.send(Player, player=player)
    # Only now, since the end of a match is rated while they still hold the seat.
    for code in on_show:
        with changing(code) as table:
            for seat in table.seats:
                if seat.player_id == player.pk:
                    seat.player_id, seat.name, seat.has_account = None, "", False
    player.seats.update(player=None, name="", has_account=False)
    player.created.filter(imported=True).delete()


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


@transaction.atomic
def ban(user: User) -> None:
    """Open matches are cancelled. Running ones go to the opponent, unrated."""
    player = user.player
    _lock_what_they_run(player)
    involved = Q(seats__player=player) | Q(invited=player, status=Status.WAITING)
    unsettled = Match.objects.filter(involved, ~Q(status=Status.OVER, offer=""))
    for code in _codes(unsettled):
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


@transaction.atomic
def turn_away(player: Player, other_id: int) -> None:
    """Declines the other's challenges and offers of a rematch."""
    challenges = Q(status=Status.WAITING, invited=player)
    rematches = Q(offer=Offer.REMATCH, pk__in=player.seats.values("match"))
    for code in _codes(Match.objects.filter(challenges | rematches, seats__player=other_id)):
        with changing(code) as table:
            if table.match.status == Status.WAITING:
                finish(table, "declined")
            elif table.match.status == Status.OVER:
                clear_offer(table)


def _lock_what_they_run(player: Player) -> None:
    """Receivers will change these, and everyone else locks them before any match."""
    for rows in (player.led_clubs, player.organised):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _on_show() -> Q:
    return ~Q(status=Status.OVER, offer="") | Q(ended_at__gt=timezone.now() - _LINGERING)


def _codes(matches: QuerySet[Match]) -> list[str]:
    """In the order in which every transaction locks several matches."""
    return list(dict.fromkeys(matches.order_by("pk").values_list("code", flat=True)))
