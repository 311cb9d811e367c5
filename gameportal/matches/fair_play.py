"""A running match between two people gets no help, even by way of a copy."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text
from gameportal.games import Game
from gameportal.matches import policies
from gameportal.models import Match, Seat, Status

Answer = TypeVar("Answer")

# Stored for the players of a private match. `display/table.jinja` has a sentence for it.
_UNNAMED = "?"


class Asker(NamedTuple):
    player_id: int | None
    # When the position was stored, if it has not changed since. It copies no later match.
    known_since: datetime | None = None


class RunningError(ForbiddenError):
    def __init__(self, seats: list[Seat], *, is_public: bool) -> None:
        if not is_public:
            self.players = _UNNAMED
            text = Text(
                "Two people are playing this position now. "
                "The computer helps with it once they have moved on."
            )
        else:
            first, second = (seat.name or _stand_in(seat) for seat in seats)
            self.players = f"{first} · {second}"
            text = Text(
                "%(first)s and %(second)s are playing this position now. "
                "The computer helps with it once they have moved on.",
                first=first,
                second=second,
            )
        super().__init__("no_help", text)


def ask(game: Game[Any], view: Any, asker: Asker, question: Callable[[Any], Answer]) -> Answer:
    """Every question to an engine goes through here. Raises RunningError."""
    check(game, view, asker)
    return question(view)


def check(game: Game[Any], view: Any, asker: Asker) -> None:
    """For a page, which can then refuse before any work is queued."""
    positions: Any = game.match_model._default_manager
    running = positions.filter(status=Status.PLAYING, against_computer=False).exclude(
        origin=policies.LOCAL
    )
    if asker.known_since:
        running = running.filter(started_at__lte=asker.known_since)
    for match_id, is_telltale in game.copies_among(running, view):
        seats = list(Seat.objects.filter(match=match_id).select_related("match").order_by("number"))
        # Anyone may share a short opening by chance, but its own players know better.
        if is_telltale or (asker.player_id and asker.player_id in {s.player_id for s in seats}):
            raise RunningError(seats, is_public=seats[0].match.is_public)


def require_over(match: Match) -> None:
    if match.status != Status.OVER:
        raise RunningError(list(match.seats.order_by("number")), is_public=match.is_public)


def _stand_in(seat: Seat) -> Text:
    if seat.level:
        return Text("Level %(level)s", level=f"{seat.level:g}")
    return Text("Guest %(number)d", number=seat.player_id) if seat.player_id else Text("Open seat")
