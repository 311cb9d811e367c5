"""How much time the players get."""

import re
from dataclasses import dataclass
from datetime import datetime

from gameportal.core.text import Text, UserError

DAY = 24 * 3600
MIN_SECONDS, MAX_SECONDS, MAX_INCREMENT, MAX_DAYS = 10, 3 * 3600, 180, 14

# A plus sign that was not escaped arrives as a space.
_LIVE = re.compile(r"([0-9]{1,6})[+ ]([0-9]{1,6})")
_DAYS = re.compile(r"([0-9]{1,6})d")


def epoch_milliseconds(moment: datetime) -> str:
    """A moment as the browser's clock counts it."""
    return f"{moment.timestamp() * 1000:.0f}"


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Seconds for the game plus an increment per turn, or whole days for each turn."""

    seconds: int
    increment: int = 0

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        if (live := _LIVE.fullmatch(text)) and (
            MIN_SECONDS <= int(live[1]) <= MAX_SECONDS and int(live[2]) <= MAX_INCREMENT
        ):
            return cls(int(live[1]), int(live[2]))
        if (days := _DAYS.fullmatch(text)) and 1 <= int(days[1]) <= MAX_DAYS:
            return cls(int(days[1]) * DAY)
        raise UserError(
            "bad_clock",
            Text(
                "A clock has %(least)d to %(most)d seconds and an increment of up to "
                "%(increment)d, like 300+3, or 1 to %(days)d days per turn, like 3d.",
                least=MIN_SECONDS,
                most=MAX_SECONDS,
                increment=MAX_INCREMENT,
                days=MAX_DAYS,
            ),
        )

    def __str__(self) -> str:
        return f"{self.days}d" if self.days else f"{self.seconds}+{self.increment}"

    @property
    def days(self) -> int:
        return self.seconds // DAY

    def after_turn(self, milliseconds_left: int) -> int:
        return 1000 * self.seconds if self.days else milliseconds_left + 1000 * self.increment
