"""Which notice each change of a match calls for."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.models import Offer, Seat, Status
from gameportal.notices import board
from gameportal.notices.jobs import remind, tell_if_gone, warning
from gameportal.notices.models import OFFERS, Kind, Notice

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
        if match.started_at:
            _announce_to_both(table)
    elif match.status == Status.PLAYING:
        if not match.is_live:
            _played_on(table, before)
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
        mover = table.seats[match.to_move or 0]
        if not Notice.objects.filter(player=mover.player_id, match=match.pk).exists():
            _give(table, mover, Kind.TURN)
        _time_turn(table)


def _played_on(table: Table, before: dict[str, Any]) -> None:
    """Even someone who is looking gets these, since they may leave without an answer."""
    match, notices = table.match, Notice.objects.filter(match=table.match.pk)
    # Not only when the turn passes: a player whose opponent is blocked has several in a row.
    if match.position_version != before["position_version"]:
        board.take_down(notices)
        mover = table.seats[match.to_move or 0]
        is_asked = match.offer and match.offered_by != mover.number
        _give(table, mover, Kind(match.offer) if is_asked else Kind.TURN)
    elif match.offer != before["offer"]:
        board.put_aside(notices.filter(kind__in=OFFERS))
        if match.offer:
            _give(table, table.seats[1 - (match.offered_by or 0)], Kind(match.offer))
    if (match.to_move, match.due_at) != (before["to_move"], before["due_at"]):
        _announce_to_both(table)
        _time_turn(table)


def _ended(table: Table) -> None:
    match = table.match
    if match.started_at:
        _tell(table, list(table.seats), Kind.RESULT)
    elif match.ending in (Kind.DECLINED, Kind.EXPIRED):
        _tell(table, list(table.seats), Kind(match.ending))
        if match.ending == Kind.EXPIRED and match.invited_id:
            board.give(match.invited_id, Kind.EXPIRED, match)


def _give(table: Table, seat: Seat, kind: Kind) -> None:
    if seat.player_id:
        board.give(seat.player_id, kind, table.match)


def _tell(table: Table, seats: list[Seat], kind: Kind) -> None:
    """Those who are looking at the table see it there."""
    match = table.match
    for seat in seats:
        if not seat.is_looking:
            _give(table, seat, kind)
        elif kind == Kind.BEGAN or match.is_by_days:
            later = timezone.now() + _UNTIL_PRESENCE_IS_SURE
            tell_if_gone.add(match.code, seat.number, kind, match.version, at=later)


def _announce_to_both(table: Table) -> None:
    """Which of their matches wait for them has changed."""
    announce(*(board.topic(seat.player_id) for seat in table.seats if seat.player_id))


def _time_turn(table: Table) -> None:
    match = table.match
    if match.deadline:
        remind.cancel(match.code)
        remind.add(match.code, key=match.code, at=match.deadline - warning(match))
