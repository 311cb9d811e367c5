"""What the form suggests."""

import math
from typing import NamedTuple

from gameportal.core.clock import TimeControl
from gameportal.tournaments.models import MAX_ROUNDS

_TURNS_EACH = 18
_SECONDS_BETWEEN_GAMES = 60
_HOUR = 60


class Plan(NamedTuple):
    clock: TimeControl | None
    players: int | None
    games_per_round: int
    # None until the organiser has chosen.
    chosen_rounds: int | None

    @property
    def rounds_for_all(self) -> int | None:
        return self.players and self.players - 1 + self.players % 2

    @property
    def suggested_rounds(self) -> int | None:
        """Enough for one winner, and all against all if that fits in an hour."""
        if not (self.players and (everyone := self.rounds_for_all)):
            return None
        if everyone <= MAX_ROUNDS and 0 < self._minutes(everyone * self.games_per_round) <= _HOUR:
            return everyone
        return math.ceil(math.log2(self.players))

    @property
    def rounds(self) -> int:
        """Those that will be played."""
        wanted = self.chosen_rounds or self.suggested_rounds or 0
        return min(wanted, self.rounds_for_all or wanted)

    @property
    def minutes(self) -> int:
        """If some game in every round uses all its time. 0 unless the clock is of minutes."""
        return self._minutes(self.rounds * self.games_per_round)

    @property
    def has_time_for_two(self) -> bool:
        is_known = self.clock is not None and self.rounds > 0
        return is_known and self.games_per_round == 1 and self._minutes(2 * self.rounds) <= _HOUR

    def _minutes(self, games: int) -> int:
        if self.clock is None or self.clock.days:
            return 0
        each = 2 * (self.clock.seconds + _TURNS_EACH * self.clock.increment)
        return math.ceil(games * (each + _SECONDS_BETWEEN_GAMES) / 60)
