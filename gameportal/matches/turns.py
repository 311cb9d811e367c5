"""Playing, and giving up."""

from typing import Any

from django.utils import timezone

from gameportal.core.refusals import ConflictError, ForbiddenError
from gameportal.core.rules import SEATS, IllegalActionError
from gameportal.core.text import Text
from gameportal.matches import clocks, policies, prepared
from gameportal.matches.changes import changing
from gameportal.matches.endings import clear_offer, finish, forfeit
from gameportal.matches.gate import Actor, require_playing, require_ply, seated
from gameportal.matches.table import Table
from gameportal.models import Offer, Status


def act(actor: Actor, action: str, ply: int, seen: int | None = None) -> None:
    """A page that may be sending late, or again, gives the version that it had `seen`."""
    with seated(actor) as table:
        is_late = seen is not None and seen < table.match.position_version
        if is_late and _was_played(table, actor.seat, action, ply):
            return
        require_playing(table)
        require_ply(table, None if is_late else ply)
        if table.match.to_move != actor.seat:
            raise IllegalActionError("not_your_turn", Text("It is not your turn."))
        play(table, table.game.rules.parse(action))


def _was_played(table: Table, seat: int, action: str, ply: int) -> bool:
    rules = table.game.rules
    notation = rules.notate(rules.parse(action))
    return table.moves.filter(number=ply + 1, seat=seat, action=notation).exists()


def play(table: Table, action: Any) -> None:
    """Applies and stores the action of whoever is to move."""
    match, rules, now = table.match, table.game.rules, timezone.now()
    seat, before = match.to_move, table.state
    assert seat is not None
    table.state = rules.apply(before, action)
    clocks.charge(table, now)
    control = match.time_control
    if control and clocks.running(table) == seat and _ends_turn(table, before, table.state):
        match.time_left[seat] = control.after_turn(match.time_left[seat])
    match.has_acted[seat] = True
    match.ply += 1
    _move_on(table)
    # Playing on declines a draw. A takeback was for the position that has just gone.
    if match.offer == Offer.TAKEBACK or match.offered_by != seat:
        clear_offer(table)
    prepared.insert(
        table.game.move_model,
        match=match.pk,
        number=match.ply,
        seat=seat,
        action=rules.notate(action),
        made_at=now,
        milliseconds_left=match.time_left[seat] if control else None,
    )
    if outcome := rules.outcome(table.state):
        finish(table, outcome.reason, outcome.winner)


def last_action_of(table: Table, seat: int) -> int:
    """Its number, or 0 if the seat has made none."""
    return table.moves.filter(seat=seat).values_list("number", flat=True).last() or 0


def take_back(table: Table, seat: int) -> None:
    """Returns to just before the seat's last action, or to the start if it has made none."""
    match, history, moves = table.match, table.history(), list(table.moves)
    number = last_action_of(table, seat) or 1
    kept, undone = moves[: number - 1], moves[number - 1]
    table.moves.filter(number__gte=number).delete()
    match.ply, table.state = len(kept), history[len(kept)]
    match.has_acted = [any(move.seat == each for move in kept) for each in SEATS]
    if control := match.time_control:
        # Both clocks go back to the moment before that action. Days begin afresh with each turn.
        match.time_left = [1000 * control.seconds for _ in SEATS]
        if match.is_under_way and not control.days:
            for move in (*kept, undone):
                match.time_left[move.seat] = move.milliseconds_left
            if _ends_turn(table, table.state, history[number]):
                match.time_left[undone.seat] -= 1000 * control.increment
    match.clock_read_at = timezone.now()
    _move_on(table)


def _ends_turn(table: Table, before: Any, after: Any) -> bool:
    game = table.game
    return len({game.turn_number(game.rules.view(state, None)) for state in (before, after)}) > 1


def _move_on(table: Table) -> None:
    table.match.to_move = table.game.rules.to_move(table.state)
    table.match.hint, table.match.wants_hint, table.match.withheld_for = "", False, ""


def resign(actor: Actor) -> None:
    with seated(actor) as table:
        require_playing(table)
        give_up(table, actor.seat)


def give_up(table: Table, seat: int) -> None:
    table.match.rated = table.match.rated and table.match.is_binding
    finish(table, "resigned", 1 - seat)


def abort(actor: Actor) -> None:
    """Cancels an open match, or calls off one that is not yet binding."""
    with seated(actor) as table:
        if not policies.of(table.match).may_abort:
            raise ForbiddenError("must_play", Text("This match cannot be aborted."))
        if table.match.status == Status.WAITING:
            finish(table, "cancelled")
            return
        require_playing(table)
        if table.match.is_under_way:
            raise ConflictError("under_way", Text("Both have played, so it is too late to abort."))
        if table.match.is_binding:
            text = Text("The cards are dealt, so a rated match can no longer be aborted.")
            raise ConflictError("under_way", text)
        finish(table, "aborted")


def abort_as_staff(code: str) -> bool:
    """Returns whether the match was still open or running."""
    with changing(code) as table:
        if table.match.status == Status.OVER:
            return False
        finish(table, "stopped")
        return True


def claim_win(actor: Actor) -> None:
    with seated(actor) as table:
        require_playing(table)
        moment = clocks.claimable_from(table, actor.seat)
        if moment is None or moment > timezone.now():
            raise ConflictError(
                "not_abandoned",
                Text(
                    "You can claim a timed match once your opponent has been away for "
                    "%(seconds)d seconds of their turn, and one with no clock after a week.",
                    seconds=clocks.ABSENCE_TO_CLAIM.seconds,
                ),
            )
        forfeit(table)
