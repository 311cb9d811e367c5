"""Putting a study's first position together piece by piece."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from accounts.players import player_id
from blokus import records, rules
from blokus.drawing import context
from blokus.records.setups import with_added
from blokus.records.tree import ROOT, Piece, Tree
from blokus.studies import keeping
from gameportal.core.refusals import ConflictError
from gameportal.core.text import Text
from gameportal.display import board_page
from gameportal.games import GAMES


@require_http_methods(["GET", "HEAD", "POST"])
def set_up(request: HttpRequest, code: str) -> HttpResponse:
    """`?seat=` is the colour in hand. A POST adds `action`, or has `do` as `undo` or `done`."""
    seat, game = int(request.GET.get("seat") == "1"), GAMES["blokus"]
    if request.method == "POST":
        with keeping.changing(code, player_id(request), None) as (study, tree):
            _change(tree, seat, request.POST.get("action"), request.POST.get("do"))
    else:
        keeping.check_owner(study := keeping.find(code), player_id(request))
        tree = records.load_tree(study.tree)
    if request.POST.get("do") == "done" or tree.node(ROOT).children:
        return redirect(study)
    state, here = tree.state_at(ROOT), f"{request.path}?seat={seat}"
    shown = board_page.board(game, replace(state, turn=seat), seat, may_act=True)
    shown["position"] |= context.anywhere(state, seat)
    shown |= {
        "study": study,
        "seat": seat,
        "here": here,
        "place": here,
        "is_bare": not state.placed,
    }
    shown["sides"] = enumerate(game.side_names)
    return board_page.show(request, "blokus/studies/set_up.html", shown)


def _change(tree: Tree, seat: int, action: str | None, do: str | None) -> None:
    root = tree.node(ROOT)
    if root.children or root.move:
        raise ConflictError("has_moves", Text("Pieces can be set up only before the first move."))
    if action is not None:
        with_added(tree.state_at(ROOT), seat, piece := rules.parse(action))
        root.added += (Piece(seat, rules.notate(piece)),)
    elif do == "undo":
        root.added = root.added[:-1]
    elif do == "done":
        root.turn = seat if root.added else None
