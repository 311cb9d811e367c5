"""The end of a match, inside the transaction that causes it."""

import logging
from datetime import datetime

from django.utils import timezone

from gameportal.core.rating import PROVISIONAL_MATCHES, Skill, after_match
from gameportal.matches import clocks
from gameportal.matches.table import Table
from gameportal.models import Rating, Status

logger = logging.getLogger(__name__)


def finish(table: Table, ending: str, winner: int | None = None) -> None:
    match, now = table.match, timezone.now()
    assert match.status != Status.OVER, "a match ends once"
    clocks.charge(table, now)
    match.status, match.ending, match.winner, match.ended_at = Status.OVER, ending, winner, now
    match.to_move, match.hint, match.wants_hint = None, "", False
    clear_offer(table)
    for seat in table.seats:
        seat.unanswered_offers = 0
    match.rated = match.rated and match.outcome is not None
    if match.rated:
        _rate(table)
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
    else:
        finish(table, "aborted")
    return True


def _rate(table: Table) -> None:
    winner, locked = table.match.winner, Rating.objects.select_for_update()
    # In one order, so that two matches between the same people cannot deadlock.
    by_player = {
        player: locked.get_or_create(player_id=player, game=table.match.game)[0]
        for player in sorted(seat.player_id or 0 for seat in table.seats)
    }
    ratings = [by_player[seat.player_id or 0] for seat in table.seats]
    skills = after_match([Skill(rating.value, rating.uncertainty) for rating in ratings], winner)
    for seat, rating, skill in zip(table.seats, ratings, skills, strict=True):
        seat.rating, seat.provisional = round(rating.value), rating.provisional
        seat.rating_change = round(skill.value) - seat.rating
        rating.value, rating.uncertainty = skill
        rating.wins += winner == seat.number
        rating.losses += winner == 1 - seat.number
        rating.draws += winner is None
        rating.provisional = rating.matches < PROVISIONAL_MATCHES
        rating.save()
