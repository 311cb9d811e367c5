"""A running match between two people gets no help from the engine, even by way of a copy."""

from django.db.models import QuerySet

from blokus import rules
from blokus.models import BlokusMatch
from blokus.rules import State
from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text
from gameportal.matches import policies
from gameportal.models import Status

# Other people's matches may share a shorter opening by chance.
_TELLTALE_PIECES = 8


def refuse_if_running(state: State, player_id: int) -> None:
    """Refuses a position that is, or follows from, one that two people are playing now."""
    placed = [[seat, rules.notate(placement)] for seat, placement in state.placed]
    running: QuerySet[BlokusMatch] = BlokusMatch._base_manager.filter(
        status=Status.PLAYING, against_computer=False
    ).exclude(origin=policies.LOCAL)
    short_enough = running.filter(ply__range=(1, len(placed)))
    for suspects in (
        short_enough.filter(seats__player=player_id),
        short_enough.filter(ply__gte=_TELLTALE_PIECES),
    ):
        for live in suspects.values_list("state", flat=True):
            if all(piece in placed for piece in live["placed"]):
                raise running_error()


def running_error() -> ForbiddenError:
    return ForbiddenError(
        "no_help", Text("The computer does not help with a match that is still being played.")
    )
