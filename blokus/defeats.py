"""The games that the top level has lost on this site, so that it does not lose them again."""

from blokus import rules
from blokus.engine.levels import LEVELS
from blokus.rules import State
from gameportal.models import Match

# These keep the look-up short on a site of any size.
_LATEST_MATCHES, _MOST_DEFEATS = 20_000, 200


def recall(level: int, seat: int) -> list[State]:
    """The last positions of the latest games that the level lost from that seat."""
    if not LEVELS[level].is_master:
        return []
    latest = Match.objects.order_by("-pk").values_list("pk", flat=True)
    lost = Match.objects.filter(
        pk__gt=latest[_LATEST_MATCHES : _LATEST_MATCHES + 1].first() or 0,
        game="blokus",
        ending="squares",
        winner=1 - seat,
        seats__number=seat,
        # On the ladder it also plays some of the moves of the strengths just below it.
        seats__level__gt=level - 1,
        # Easy wins from set-up positions would crowd out the real defeats.
        blokusmatch__state__preset=0,
    )
    states = lost.order_by("-pk").values_list("blokusmatch__state", flat=True)[:_MOST_DEFEATS]
    return [rules.load(state) for state in states]
