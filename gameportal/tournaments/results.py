"""How a pairing gets its result: from its match, or from the organiser."""

from django.utils import timezone

from gameportal.core.text import Text, UserError
from gameportal.matches.changes import changing
from gameportal.matches.clocks import FIRST_ACTION_WAIT
from gameportal.matches.endings import finish
from gameportal.matches.table import Table
from gameportal.models import Match, Status
from gameportal.tournaments.models import Entrant, Pairing, Result, State

_WINS = Result.FIRST, Result.SECOND
_FORFEIT_WINS = Result.FIRST_BY_FORFEIT, Result.SECOND_BY_FORFEIT


def record(pairing: Pairing, table: Table) -> None:
    """In the transaction that ends the match."""
    match, winner = table.match, table.match.winner
    if winner is None:
        _store(pairing, Result.DRAW if match.outcome else Result.NEITHER)
    elif match.ending != "abandoned":
        _store(pairing, _WINS[winner])
    elif match.has_acted[1 - winner]:
        _store(pairing, _WINS[winner], absent=[1 - winner])
    elif _has_waited_out(match) and _are_both_absent(pairing, table):
        _store(pairing, Result.NEITHER, absent=[0, 1])
    else:
        _store(pairing, _FORFEIT_WINS[winner], absent=[1 - winner])


def _has_waited_out(match: Match) -> bool:
    """A ban ends a match in the same way, but may not leave the other time to come."""
    assert match.started_at
    return timezone.now() >= match.started_at + FIRST_ACTION_WAIT


def _are_both_absent(pairing: Pairing, table: Table) -> bool:
    return not (table.match.ply or pairing.has_second_come or table.seats[1].present_until)


def _store(pairing: Pairing, result: str, absent: list[int] | None = None) -> None:
    Pairing.objects.filter(pk=pairing.pk).update(result=result)
    gone = [(pairing.first_id, pairing.second_id)[seat] for seat in absent or ()]
    Entrant.objects.filter(pk__in=gone, state=State.IN).update(state=State.ABSENT)


def overrule(pairing: Pairing, result: str) -> None:
    """A running match is called off. A finished one keeps its own result, and its ratings."""
    if pairing.second_id is None or result not in Result.values or result == Result.BYE:
        raise UserError("invalid", Text("Choose a result for a game between two players."))
    if pairing.match:
        with changing(pairing.match.code) as table:
            if table.match.status != Status.OVER:
                finish(table, "aborted")
    _store(pairing, result)


def cut_short(pairing: Pairing) -> None:
    """A draw, unless the player to move has not yet made a move."""
    if pairing.match is None:
        _store(pairing, Result.NEITHER)
        return
    with changing(pairing.match.code) as table:
        match = table.match
        if match.to_move is None:
            return
        if is_drawn := match.has_acted[match.to_move]:
            finish(table, "aborted")
        else:
            match.rated = False
            finish(table, "abandoned", 1 - match.to_move)
    if is_drawn:
        _store(pairing, Result.DRAW)
    elif _are_both_absent(pairing, table):
        _store(pairing, Result.NEITHER, absent=[0, 1])
