"""Whether the person who opened a match is still there to play it."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Player
from gameportal.core.text import Text
from gameportal.models import Match

STEPPED_AWAY = Text("Your opponent has stepped away. The match can begin when they are back.")

# Until a new host's page has connected.
_TO_ARRIVE = timedelta(seconds=20)
# Sending a link means leaving the browser for a while. Waiting in the lobby does not.
_LISTED_ABSENCE, _INVITED_ABSENCE = timedelta(seconds=3), timedelta(seconds=60)


def _last_seen(match: Match) -> datetime | None:
    """Since the match was opened. Far ahead while they are connected."""
    seen = match.creator.online_until if match.creator else None
    return seen if seen and seen > match.created_at else None


def listed_until(match: Match) -> datetime | None:
    """None for a match of days, whose host need not be there."""
    if match.is_by_days:
        return None
    seen = _last_seen(match)
    return seen + _LISTED_ABSENCE if seen else match.created_at + _TO_ARRIVE


def is_on_offer(match: Match) -> bool:
    until = listed_until(match)
    return until is None or until > timezone.now()


def has_left(match: Match) -> bool:
    """For a timed match. A program that opens no socket was never seen, so it has not left."""
    seen, absence = _last_seen(match), _LISTED_ABSENCE if match.listed else _INVITED_ABSENCE
    return match.is_live and seen is not None and seen + absence < timezone.now()


def has_left_rematch(match: Match, asker: Player | None) -> bool:
    """The same for whoever offered a rematch, which they did at the clock's last reading."""
    seen = asker.online_until if asker else None
    if not match.is_live or seen is None or seen <= match.clock_read_at:
        return False
    return seen + _INVITED_ABSENCE < timezone.now()
