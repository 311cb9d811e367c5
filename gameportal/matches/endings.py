"""The end of a match, inside the transaction that causes it."""

import logging
from datetime import datetime

from django.utils import timezone

from gameportal.matches import clocks, policies
from gameportal.matches.table import Table
from gameportal.models import Status

logger = logging.getLogger(__name__)


def finish(table: Table, ending: str, winner: int | None = None) -> None:
    match, now = table.match, timezone.now()
    assert match.status != Status.OVER, "a match ends once"
    clocks.charge(table, now)
    match.status, match.ending, match.winner, match.ended_at = Status.OVER, ending, winner, now
    match.to_move, match.hint, match.wants_hint, match.withheld_for = None, "", False, ""
    clear_offer(table)
    for seat in table.seats:
        seat.unanswered_offers = 0
    match.rated = match.rated and match.outcome is not None
    logger.info("Match %s ended: %s", match.pk, ending)


def clear_offer(table: Table) -> None:
    table.match.offer, table.match.offered_by = "", None


def enforce_deadline(table: Table, now: datetime) -> bool:
    """Does what time has decided by `now`. Returns whether that was anything."""
    match, deadline = table.match, clocks.deadline(table)
    if deadline is None or deadline > now:
        return False
    if match.status == Status.OVER:
        clear_offer(table)
    elif match.status == Status.WAITING:
        finish(table, "expired")
    elif (flagged := clocks.running(table)) is not None:
        finish(table, "time", 1 - flagged)
    elif policies.of(match).no_show_loses or (match.is_binding and has_come(table, match.to_move)):
        forfeit(table)
    else:
        finish(table, "aborted")
    return True


def forfeit(table: Table) -> None:
    """The seat that is to move has left, or has never come."""
    match, absent = table.match, table.match.to_move or 0
    match.rated = match.rated and match.is_binding and has_come(table, absent)
    if match.rated or match.ply or has_come(table, 1 - absent):
        finish(table, "abandoned", 1 - absent)
    else:
        finish(table, "unplayed")


def has_come(table: Table, number: int | None) -> bool:
    """Since the start, and so has seen any cards."""
    match, seat = table.match, table.seats[number or 0]
    was_seen = seat.present_until and match.started_at and seat.present_until >= match.started_at
    return bool(seat.level or was_seen or match.has_acted[seat.number])
