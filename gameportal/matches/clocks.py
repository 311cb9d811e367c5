"""A match's time. The server's clock decides, and the computer is never timed."""

from datetime import datetime, timedelta

from gameportal.matches import policies
from gameportal.matches.table import Table
from gameportal.models import Offer, Status

LOBBY_WAIT = timedelta(hours=1)
INVITATION_WAIT = timedelta(days=1)
# For whatever waits for an answer in a match of days, and for a move in one with no clock.
SLOW_WAIT = timedelta(days=7)
FIRST_ACTION_WAIT = timedelta(seconds=60)
REMATCH_WAIT = timedelta(minutes=10)
ABSENCE_TO_CLAIM = timedelta(seconds=60)

_MILLISECOND = timedelta(milliseconds=1)


def running(table: Table) -> int | None:
    """The seat whose time is being spent."""
    match = table.match
    is_timed = match.clock and match.status == Status.PLAYING and match.is_under_way
    return match.to_move if is_timed and not table.computer_is_to_move else None


def charge(table: Table, now: datetime) -> None:
    """Takes the time since the last reading from the running clock."""
    match = table.match
    if (seat := running(table)) is not None:
        spent = max(0, (now - match.clock_read_at) // _MILLISECOND)
        match.time_left[seat] = max(0, match.time_left[seat] - spent)
    match.clock_read_at = now


def deadline(table: Table) -> datetime | None:
    match, control = table.match, table.match.time_control
    if match.status == Status.WAITING:
        is_pressing = match.listed or match.invited_id
        usual = LOBBY_WAIT if is_pressing else INVITATION_WAIT
        return match.created_at + (SLOW_WAIT if match.is_by_days else usual)
    if match.status == Status.OVER:
        wait = SLOW_WAIT if match.is_by_days else REMATCH_WAIT
        return match.clock_read_at + wait if match.offer == Offer.REMATCH else None
    if table.computer_is_to_move:
        return None
    if not control:
        patience = policies.of(match).patience
        return match.clock_read_at + patience if patience else None
    if (seat := running(table)) is not None:
        return match.clock_read_at + int(match.time_left[seat]) * _MILLISECOND
    return match.clock_read_at + (timedelta(days=control.days) or FIRST_ACTION_WAIT)


def is_awaited(table: Table, seat: int) -> bool:
    """Whether another person is waiting for the seat to act, in a match that is binding."""
    match, (first, second) = table.match, table.seats
    are_two_people = not match.against_computer and first.player_id != second.player_id
    return are_two_people and match.is_binding and match.to_move == seat


def claimable_from(table: Table, claimant: int) -> datetime | None:
    """When the claimant may take the win, unless the opponent is seen again first."""
    match, control = table.match, table.match.time_control
    if not control and is_awaited(table, 1 - claimant):
        return match.clock_read_at + SLOW_WAIT
    if not control or control.days or running(table) != 1 - claimant:
        return None
    last_seen = table.seats[1 - claimant].present_until or match.clock_read_at
    return max(last_seen, match.clock_read_at) + ABSENCE_TO_CLAIM
