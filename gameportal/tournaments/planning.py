"""What the form suggests."""

import math

from gameportal.core.clock import TimeControl
from gameportal.tournaments.models import MAX_ROUNDS

_TURNS_EACH = 18
_SECONDS_BETWEEN_ROUNDS = 60
_HOUR = 60


def minutes(clock: TimeControl, rounds: int) -> int:
    """If some game in every round uses all its time."""
    game = 2 * (clock.seconds + _TURNS_EACH * clock.increment)
    return math.ceil(rounds * (game + _SECONDS_BETWEEN_ROUNDS) / 60)


def rounds_for_all(players: int) -> int:
    return players - 1 + players % 2


def suggested_rounds(players: int, clock: TimeControl) -> int:
    """Enough for one winner, and all against all if that fits in an hour."""
    everyone = rounds_for_all(players)
    if everyone <= MAX_ROUNDS and minutes(clock, everyone) <= _HOUR:
        return everyone
    return math.ceil(math.log2(players))
