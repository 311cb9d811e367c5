"""A receiver may hold a match's lock, so it leaves the tournament's own row to a job."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.models import Player
from gameportal import events
from gameportal.display.wording import guest_name
from gameportal.live.topics import announce
from gameportal.matches import policies
from gameportal.matches.table import Table
from gameportal.models import Offer, Status
from gameportal.tournaments import jobs, results
from gameportal.tournaments.changes import topic
from gameportal.tournaments.entries import is_name_taken, name_seats
from gameportal.tournaments.models import ORIGIN, Entrant, Pairing, State

policies.register(
    ORIGIN,
    policies.Policy(
        may_abort=False,
        offers=frozenset({Offer.DRAW}),
        engine_may_help=False,
        no_show_loses=True,
        names_guests=True,
        keeps_publicity=True,
        leads_to="tournament-of-match",
    ),
)


@receiver(events.match_changed)
def take_result(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    has_ended = table.match.status == Status.OVER != before.get("status")
    if has_ended and table.match.origin == ORIGIN:
        for pairing in Pairing.objects.filter(match=table.match.pk).select_related("tournament"):
            results.record(pairing, table)
            announce(topic(pairing.tournament_id))
            jobs.advance.add(pairing.tournament.code)


@receiver(events.guest_adopted)
def carry_over(guest: Player, account: Player, **kwargs: Any) -> None:
    """If the account has a place there too, the one with games is kept, or else the guest's."""
    for entrant in guest.entries.all():
        other = account.entries.filter(tournament=entrant.tournament_id).first()
        announce(topic(entrant.tournament_id))
        if other and other.pairings.exists() and not entrant.pairings.exists():
            entrant.delete()
            continue
        if other and other.pairings.exists():
            _update(account.entries.filter(pk=other.pk), player=None, state=State.WITHDRAWN)
        elif other:
            other.delete()
        guest.entries.filter(pk=entrant.pk).update(player=account)


@receiver(events.player_renamed)
def show_new_name(player: Player, **kwargs: Any) -> None:
    """Also when staff take a guest's name away. Nobody gets to pass for another entrant."""
    name = player.name or guest_name(player.pk)
    for entrant in player.entries.filter(was_renamed=False).select_related("tournament"):
        if not (player.name and is_name_taken(entrant.tournament, name, entrant.pk)):
            _update(player.entries.filter(pk=entrant.pk), name=name)
            name_seats(entrant, name)


@receiver(events.player_banned)
def remove_banned(player: Player, **kwargs: Any) -> None:
    _update(player.entries.all(), state=State.REMOVED)
    _let_theirs_run_alone(player)


@receiver(events.player_leaving)
def forget_leaver(player: Player, **kwargs: Any) -> None:
    _update(player.entries.all(), name="", state=State.WITHDRAWN)
    _let_theirs_run_alone(player)


def _let_theirs_run_alone(player: Player) -> None:
    for code in player.organised.values_list("code", flat=True):
        jobs.advance.add(code)


def _update(entries: QuerySet[Entrant], **values: Any) -> None:
    announce(*map(topic, entries.values_list("tournament", flat=True)))
    entries.update(**values)
