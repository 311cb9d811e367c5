"""From a study's position to a match against the computer, or to a review of its line."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.players import ensure_player
from blokus import records, rules
from blokus.records.tree import Tree
from blokus.rules import State
from blokus.studies import keeping
from blokus.studies.views import node_at
from gameportal.core.records import Record
from gameportal.core.rules import Json
from gameportal.core.text import Text, UserError
from gameportal.games import GAMES
from gameportal.history.importing import store_all
from gameportal.learning import playing_on
from gameportal.web import throttle


@require_POST
def play(request: HttpRequest, code: str) -> HttpResponse:
    tree = records.load_tree(keeping.find(code).tree)
    state = tree.state_at(node_at(request, tree).id)
    setup = _setup(state, len(state.placed), state.turn or 0)
    return playing_on.begin(request, GAMES["blokus"], setup, state.turn or 0)


@require_POST
def review(request: HttpRequest, code: str) -> HttpResponse:
    """The line through the position becomes one of the visitor's imported games."""
    tree = records.load_tree(keeping.find(code).tree)
    record = _line_to(tree, tree.main_line(node_at(request, tree).id)[-1].id)
    throttle.limit_hourly(request, "imports")
    ((match, _is_new),) = store_all([(GAMES["blokus"], record)], ensure_player(request))
    return redirect(f"{match.get_absolute_url()}#review")


def _line_to(tree: Tree, node_id: int) -> Record:
    """From the last set-up on the way."""
    end = tree.state_at(node_id)
    if not (moves := end.placed[end.preset :]):
        raise UserError("no_moves", Text("Play some moves first, and then they can be reviewed."))
    setup = _setup(end, end.preset, moves[0][0])
    return Record(
        setup, tuple(rules.notate(move) for _seat, move in moves), result=rules.outcome(end)
    )


def _setup(state: State, pieces: int, turn: int) -> Json:
    """With the first so many pieces on the board."""
    return {"placed": rules.dump(state)["placed"][:pieces], "turn": turn} if pieces or turn else {}
