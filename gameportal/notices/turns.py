"""Which notice each change of a match calls for."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.models import Offer, Seat, Status
from gameportal.notices import board
from gameportal.notices.jobs import remind, tell_if_gone, warning
from gameportal.notices.models import Kind, Notice

# A socket that has just closed counts as open for a moment.
_UNTIL_PRESENCE_IS_SURE = timedelta(seconds=6)


def follow(table: Table, before: dict[str, Any]) -> None:
    match, (first, second) = table.match, table.seats
    if match.against_computer or (match.started_at and first.player_id == second.player_id):
        return
    if before.get("status") != match.status:
        board.take_down(Notice.objects.filter(match=match.pk))
        if match.is_by_days:
            remind.cancel(match.code)
        steps = {Status.WAITING: _opened, Status.PLAYING: _began, Status.OVER: _ended}
        steps[Status(match.status)](table)
    elif (
        match.status == Status.PLAYING and match.to_move != before["to_move"] and not match.is_live
    ):
        board.take_down(Notice.objects.filter(match=match.pk))
        _tell(table, [seat for seat in table.seats if seat.number == match.to_move], Kind.TURN)
        _time_turn(table)
    elif match.status == Status.OVER and match.offer != before["offer"]:
        board.take_down(Notice.objects.filter(match=match.pk, kind=Kind.REMATCH))
        if match.offer == Offer.REMATCH:
            _tell(table, [s for s in table.seats if s.number != match.offered_by], Kind.REMATCH)


def _opened(table: Table) -> None:
    if table.match.invited_id:
        board.give(table.match.invited_id, Kind.CHALLENGE, table.match)


def _began(table: Table) -> None:
    # Whoever pressed Join is on their way, but a listed match can be joined by a standing seek.
    match = table.match
    _tell(
        table, [s for s in table.seats if match.listed or s.number != match.joined_seat], Kind.BEGAN
    )
    if not match.is_live:
        _time_turn(table)


def _ended(table: Table) -> None:
    match = table.match
    if match.started_at:
        _tell(table, list(table.seats), Kind.RESULT)
        if not match.is_live:
            _announce_to_both(table)
    elif match.ending in (Kind.DECLINED, Kind.EXPIRED):
        _tell(table, list(table.seats), Kind(match.ending))
        if match.ending == Kind.EXPIRED and match.invited_id:
            board.give(match.invited_id, Kind.EXPIRED, match)


def _tell(table: Table, seats: list[Seat], kind: Kind) -> None:
    """Those at the table see it there."""
    match = table.match
    for seat in seats:
        if not seat.player_id:
            continue
        if not seat.is_present:
            board.give(seat.player_id, kind, match)
        elif kind == Kind.BEGAN or match.is_by_days:
            later = timezone.now() + _UNTIL_PRESENCE_IS_SURE
            tell_if_gone.add(match.code, seat.number, kind, match.version, at=later)


def _announce_to_both(table: Table) -> None:
    """Which of their matches wait for them has changed."""
    announce(*(board.topic(seat.player_id) for seat in table.seats if seat.player_id))


def _time_turn(table: Table) -> None:
    match = table.match
    _announce_to_both(table)
    if match.is_by_days and match.due_at:
        remind.cancel(match.code)
        remind.add(match.code, key=match.code, at=match.due_at - warning(match))
