"""How a pairing gets its result: from its match, or from the organiser."""

from gameportal.core.rules import SEATS
from gameportal.core.text import Text, UserError
from gameportal.matches.changes import changing
from gameportal.matches.endings import finish, has_come
from gameportal.matches.table import Table
from gameportal.models import Status
from gameportal.tournaments.models import POINTS, Entrant, Pairing, Result, State

_WINS = Result.FIRST, Result.SECOND
_FORFEIT_WINS = Result.FIRST_BY_FORFEIT, Result.SECOND_BY_FORFEIT


def record(pairing: Pairing, table: Table) -> None:
    """In the transaction that ends the match."""
    match, winner = table.match, table.match.winner
    if match.outcome is None:
        _store(pairing, Result.NEITHER, absent=[0, 1] if match.ending == "unplayed" else [])
    elif winner is None:
        _store(pairing, Result.DRAW)
    elif match.ending not in ("abandoned", "banned"):
        _store(pairing, _WINS[winner])
    else:
        results = _WINS if match.has_acted[1 - winner] else _FORFEIT_WINS
        _store(pairing, results[winner], absent=[1 - winner])


def _store(pairing: Pairing, result: str, absent: list[int] | None = None) -> None:
    Pairing.objects.filter(pk=pairing.pk).update(result=result)
    gone = [(pairing.first_id, pairing.second_id)[seat] for seat in absent or ()]
    Entrant.objects.filter(pk__in=gone, state=State.IN).update(state=State.ABSENT)


def forfeit_if_absent(pairing: Pairing) -> bool:
    """For a game that has not begun. Returns whether that decided it."""
    are_here = [
        bool(entrant and entrant.player_id and entrant.state in (State.IN, State.RESTING))
        for entrant in (pairing.first, pairing.second)
    ]
    if not all(are_here):
        _store(pairing, _FORFEIT_WINS[are_here.index(True)] if any(are_here) else Result.NEITHER)
    return not all(are_here)


def overrule(pairing: Pairing, result: str) -> None:
    """A running match ends so, unrated. A finished one keeps its own result, and its ratings."""
    if pairing.second_id is None or result not in Result.values or result == Result.BYE:
        raise UserError("invalid", Text("Choose a result for a game between two players."))
    if pairing.match:
        with changing(pairing.match.code) as table:
            if table.match.status != Status.OVER:
                points, table.match.rated = POINTS[result], False
                ending = "annulled" if result == Result.NEITHER else "adjudicated"
                finish(table, ending, points.index(1) if 1 in points else None)
    _store(pairing, result)
    if result in (*_WINS, Result.DRAW) and pairing.round == pairing.tournament.round:
        # They did play, so a forfeit that this replaces keeps neither out of the next round.
        both = Entrant.objects.filter(pk__in=(pairing.first_id, pairing.second_id))
        both.filter(state=State.ABSENT, player__isnull=False).exclude(
            player__user__is_active=False
        ).update(state=State.IN)


def cut_short(pairing: Pairing, *, is_board_set: bool) -> None:
    """An unrated draw, unless a player has not come to the board, or there was none."""
    if pairing.match is None:
        if not forfeit_if_absent(pairing):
            _store(pairing, Result.DRAW if is_board_set else Result.NEITHER)
        return
    with changing(pairing.match.code) as table:
        match = table.match
        if match.to_move is None:
            return
        match.rated = False
        present = [seat for seat in SEATS if has_come(table, seat)]
        if len(present) == 1:
            finish(table, "abandoned", present[0])
        else:
            finish(table, "round_ended" if present else "unplayed")
