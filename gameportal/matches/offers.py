"""Draws, takebacks and rematches. Offering what the opponent has offered accepts it."""

from django.utils import timezone

from accounts.models import Player
from gameportal.core.refusals import ConflictError, TooManyError
from gameportal.core.text import Text
from gameportal.matches import hosts, policies, turns
from gameportal.matches.endings import clear_offer, finish
from gameportal.matches.gate import Actor, require_no_block, seated
from gameportal.matches.opening import Occupant, Terms, create, set_table
from gameportal.matches.table import Table
from gameportal.models import Match, Offer, Status

MAX_UNANSWERED = 3


def applies(table: Table, seat: int, kind: str) -> bool:
    match = table.match
    if kind not in policies.of(match).offers:
        return False
    if kind == Offer.REMATCH:
        are_here = all(seat.player_id or seat.level for seat in table.seats)
        is_open = match.status == Status.OVER and match.ending != "banned" and not match.rematch
        return is_open and are_here
    if match.status != Status.PLAYING:
        return False
    if kind == Offer.DRAW:
        return match.is_under_way and not match.against_computer
    is_shared = policies.of(match).shares_device
    has_something_to_undo = match.ply > 0 and (is_shared or match.has_acted[seat])
    return has_something_to_undo and not match.rated and not table.game.has_secrets


def needs_no_answer(match: Match) -> bool:
    return match.against_computer or policies.of(match).shares_device


def offer(actor: Actor, kind: str, *, ply: int | None = None) -> None:
    """With `ply`, a takeback that is asked for twice happens once."""
    with seated(actor) as table:
        match, seat = table.match, table.seats[actor.seat]
        if (kind == Offer.REMATCH and match.rematch) or _stands(table, kind, actor.seat):
            return
        if _stands(table, kind, 1 - actor.seat):
            _grant(table, kind, 1 - actor.seat)
            return
        if not applies(table, actor.seat, kind) or _is_repeat(table, actor.seat, ply):
            raise ConflictError("no_such_offer", Text("That cannot be offered now."))
        if needs_no_answer(match) and kind != Offer.DRAW:
            _grant(table, kind, actor.seat)
            return
        if kind == Offer.REMATCH:
            rival = table.seats[1 - actor.seat].player_id
            if Player.objects.filter(pk=rival or 0, user__is_active=False).exists():
                raise ConflictError("no_such_offer", Text("That account has been closed."))
            require_no_block(actor.player_id, rival)
        if match.offer:
            raise ConflictError("offer_open", Text("Another offer is waiting for an answer."))
        if seat.unanswered_offers >= MAX_UNANSWERED:
            raise TooManyError("pestering", Text("You have made enough offers for now."))
        seat.unanswered_offers += not policies.of(match).shares_device
        match.offer, match.offered_by = kind, actor.seat
        if kind == Offer.REMATCH:
            # Once a match is over, the offer is all that is left to time.
            match.clock_read_at = timezone.now()


def accept(actor: Actor, kind: str) -> None:
    with seated(actor) as table:
        if _stands(table, kind, 1 - actor.seat):
            _grant(table, kind, 1 - actor.seat)
        elif not (kind == Offer.REMATCH and table.match.rematch):
            raise ConflictError("offer_gone", Text("That offer no longer stands."))


def drop(actor: Actor, kind: str) -> None:
    """Declines the opponent's offer, or withdraws one's own."""
    with seated(actor) as table:
        if table.match.offer == kind:
            clear_offer(table)


def _is_repeat(table: Table, seat: int, ply: int | None) -> bool:
    """The opponent may have replied since `ply`: the seat still means the same action."""
    return ply is not None and not turns.last_action_of(table, seat) <= ply <= table.match.ply


def _stands(table: Table, kind: str, seat: int) -> bool:
    return (table.match.offer, table.match.offered_by) == (kind, seat)


def _grant(table: Table, kind: str, asker: int) -> None:
    clear_offer(table)
    table.seats[asker].unanswered_offers = 0
    if kind == Offer.DRAW:
        finish(table, "agreed")
    elif kind == Offer.TAKEBACK:
        is_shared = policies.of(table.match).shares_device
        turns.take_back(table, table.moves.reverse()[0].seat if is_shared else asker)
    else:
        table.match.rematch = _rematch(table, asker).match.code


def seat_in_rematch(table: Table, seat: int) -> int:
    return seat if _is_another_try(table) else 1 - seat


def _is_another_try(table: Table) -> bool:
    return table.game.began_from_position(table.game.rules.view(table.state, None))


def _rematch(table: Table, asker: int) -> Table:
    match = table.match
    occupants: list[Occupant] = [
        seat.player.known_as(seat.name) if seat.player else seat.level for seat in table.seats
    ]
    setup = table.setup if _is_another_try(table) else None
    origin = "" if match.origin == policies.FROM_A_POSITION and not setup else match.origin
    terms = Terms(match.time_control, casual=match.casual, setup=setup, origin=origin)
    if needs_no_answer(match) and isinstance(person := occupants[asker], Player):
        return create(
            table.game, person, seat_in_rematch(table, asker), occupants[1 - asker], terms
        )
    if hosts.has_left_rematch(match, table.seats[asker].player):
        raise ConflictError("host_away", hosts.STEPPED_AWAY)
    return set_table(table.game, (occupants[1], occupants[0]), terms)
