"""Which notice each change of a match calls for."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from gameportal.jobs.queue import Queue, job
from gameportal.live.topics import announce
from gameportal.matches.changes import changing
from gameportal.matches.table import Table
from gameportal.models import Match, Offer, Seat, Status
from gameportal.notices import board
from gameportal.notices.models import Kind, Notice

# A socket that has just closed counts as open for a moment.
_UNTIL_PRESENCE_IS_SURE = timedelta(seconds=6)
_LONGEST_WARNING = timedelta(days=1)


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
        if not _is_present(seat):
            board.give(seat.player_id, kind, match)
        elif kind == Kind.BEGAN or match.is_by_days:
            later = timezone.now() + _UNTIL_PRESENCE_IS_SURE
            tell_if_gone.add(match.code, seat.number, kind, match.version, at=later)


def _is_present(seat: Seat) -> bool:
    return seat.present_until is not None and seat.present_until > timezone.now()


@job("notices.tell_if_gone", Queue.PROMPT)
def tell_if_gone(code: str, number: int, kind: str, version: int) -> None:
    if not Match.objects.filter(code=code, version=version).exists():
        return
    with changing(code) as table:
        seat = table.seats[number]
        is_told = Notice.objects.filter(player=seat.player_id, match=table.match.pk).exists()
        if seat.player_id and table.match.version == version and not (_is_present(seat) or is_told):
            board.give(seat.player_id, Kind(kind), table.match)


def _announce_to_both(table: Table) -> None:
    """Which of their matches wait for them has changed."""
    announce(*(board.topic(seat.player_id) for seat in table.seats if seat.player_id))


def _time_turn(table: Table) -> None:
    match = table.match
    _announce_to_both(table)
    if match.is_by_days and match.due_at:
        remind.cancel(match.code)
        remind.add(match.code, key=match.code, at=match.due_at - _warning(match))


def _warning(match: Match) -> timedelta:
    days = match.time_control.days if match.time_control else 0
    return min(timedelta(days=days) / 4, _LONGEST_WARNING)


@job("notices.remind", Queue.PROMPT)
def remind(code: str) -> timedelta | None:
    with changing(code) as table:
        match = table.match
        if match.to_move is None or match.due_at is None:
            return None
        # Downtime may have moved the deadline.
        if (early := match.due_at - _warning(match) - timezone.now()) > timedelta():
            return early
        player = table.seats[match.to_move].player_id
        if (
            player
            and not Notice.objects.filter(player=player, match=match.pk, kind=Kind.HURRY).exists()
        ):
            board.give(player, Kind.HURRY, match)
    return None
