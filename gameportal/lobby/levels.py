"""How far a player has got against the computer. Their matches remember it."""

import math
from typing import Any, NamedTuple

from django.db.models import F

from gameportal.games import Game
from gameportal.models import Seat


class Progress(NamedTuple):
    chosen: int
    beaten: set[int]


def progress(player_id: int | None, game: Game[Any]) -> Progress:
    """A match that began from a given position has an origin, and does not count."""
    if not player_id:
        return Progress(game.usual_level, set())
    own = Seat.objects.filter(player=player_id).values("match")
    computers: Any = Seat.objects.filter(match__in=own, match__game=game.slug, match__origin="")
    levels = computers.exclude(level=None).values_list("level", flat=True)
    beaten = set(levels.filter(match__winner=1 - F("number")).distinct())
    return Progress(math.ceil(levels.order_by("-match").first() or game.usual_level), beaten)
