"""A study's board, and its owner's changes."""

from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import player_id
from blokus import evaluations, records, rules
from blokus.drawing import marks
from blokus.drawing.spoken import named
from blokus.records.tree import (
    MAX_COMMENT_LENGTH,
    MAX_DEPTH,
    ROOT,
    Mark,
    Node,
    Tree,
    checked_comment,
)
from blokus.studies import files, keeping, listing, merging
from blokus.studies.models import MAX_TITLE_LENGTH, Study
from gameportal.core.refusals import TooManyError
from gameportal.core.text import Text, UserError
from gameportal.display import board_page
from gameportal.games import GAMES
from gameportal.matches.fair_play import Asker, RunningError
from gameportal.web.downloads import download
from gameportal.web.middleware import takes_uploads

_MOVES_SHOWN = 4


@require_safe
def board(request: HttpRequest, code: str) -> HttpResponse:
    study = keeping.find(code)
    tree = records.load_tree(study.tree)
    return _show(request, study, tree, node_at(request, tree), request.GET.get("version"))


@takes_uploads
@require_POST
def change(request: HttpRequest, code: str) -> HttpResponse:
    """Plays `action` at the node, or does what `do` names."""
    given = request.POST
    seen = None if "action" in given or "note_was" in given else given.get("version", "")
    with keeping.changing(code, player_id(request), seen) as (study, tree):
        node = _node_or_its_return(tree, _number(request), given.get("line", ""))
        match "move" if "action" in given else given.get("do"):
            case "move":
                node = tree.add_move(node.id, rules.parse(given["action"]))
            case "promote":
                tree.promote(node.id)
            case "delete":
                tree.delete(node.id)
                node = tree.node(node.parent or ROOT)
            case "mark" if (mark := given.get("mark", "")) in ("", *Mark):
                tree.set_mark(node.id, Mark(mark) if mark else None)
            case "write":
                _write(study, tree, node, given)
            case _:
                raise UserError("invalid", Text("That is not a change that a study knows."))
    if given.get("do") == "write":
        context = {"study": study, "moves": listing.as_html(tree), "written": node}
        return render(request, "blokus/studies/tree.html", context)
    return _show(request, study, tree, node)


@require_safe
@never_cache
def engine(request: HttpRequest, code: str) -> HttpResponse:
    study = keeping.find(code)
    tree = records.load_tree(study.tree)
    state = tree.state_at(node_at(request, tree).id)
    context: dict[str, Any] = {"is_owner": study.owner_id == player_id(request), "is_final": True}
    if state.turn is not None:
        try:
            answer = evaluations.ask(request, Asker(player_id(request)), state)
        except (RunningError, TooManyError) as error:
            context["refusal"] = error.text.render(_)
        else:
            context |= _advice(answer) | {"mover": GAMES["blokus"].side_names[state.turn]}
    return render(request, "blokus/studies/engine.html", context)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    name, text = files.as_file(keeping.find(code))
    return download(text, name, f"{records.MEDIA_TYPE}; charset=utf-8")


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    """A second press finds nothing left to delete, which is no error."""
    if study := Study.objects.filter(code=code).first():
        keeping.check_owner(study, player_id(request))
        study.delete()
    messages.info(request, _("The study was deleted."))
    return redirect("studies:list")


def _number(request: HttpRequest) -> int:
    at = request.GET.get("at", "")
    return int(at[:9]) if at.isdecimal() else ROOT


def node_at(request: HttpRequest, tree: Tree) -> Node:
    """A link to a move that has been deleted leads to the start."""
    return tree.nodes.get(_number(request), tree.nodes[ROOT])


def _node_or_its_return(tree: Tree, number: int, line: str) -> Node:
    """`line` has the moves that led there, as "id:squares", in case another tab deleted them."""
    if number in tree.nodes or not line:
        return tree.node(number)
    node, known = tree.node(ROOT), {str(each.id): each for each in tree.nodes.values()}
    for step in line.split()[:MAX_DEPTH]:
        name, _, squares = step.partition(":")
        node = known.get(name) or tree.add_move(node.id, rules.parse(squares))
    return node


def _write(study: Study, tree: Tree, node: Node, given: QueryDict) -> None:
    """`note_was` is the text that the page's owner began to edit."""
    base, typed = (checked_comment(given.get(name, node.comment)) for name in ("note_was", "note"))
    # A note that is gone, perhaps with its move, comes back whole.
    tree.set_comment(node.id, merging.merged(base, node.comment or base, typed))
    if (title := files.titled(given.get("title", study.title))) != study.title:
        study.title = title
        files.drop_title(tree)


def _advice(answer: evaluations.Answer) -> dict[str, Any]:
    moves = [verdict.line[0] for verdict in answer.verdicts]
    return {
        "is_final": answer.is_final,
        "sketches": marks.numbered(moves),
        "moves": [
            {
                "action": rules.notate(verdict.line[0]),
                "line": [named(move) for move in verdict.line[:_MOVES_SHOWN]],
                "chance": round(100 * verdict.chance),
                "margin": verdict.margin,
                "squares": abs(verdict.margin or 0),
            }
            for verdict in answer.verdicts
        ],
    }


def _show(
    request: HttpRequest, study: Study, tree: Tree, node: Node, listed: str | None = None
) -> HttpResponse:
    """`listed` is the version of the list that the page has, which need not be sent again."""
    game, state, path = GAMES["blokus"], tree.state_at(node.id), tree.path(node.id)
    is_owner = study.owner_id == player_id(request)
    rivals = [ROOT] if node.parent is None else tree.node(node.parent).children
    place = rivals.index(node.id)
    context = {
        "study": study,
        "node": node,
        "is_owner": is_owner,
        "is_empty": not tree.node(ROOT).children,
        "moves": None if listed == str(study.version) else listing.as_html(tree),
        "mover": None if state.turn is None else game.side_names[state.turn],
        "squares": [covered.bit_count() for covered in state.covered],
        "steps": {
            "first": ROOT,
            "back": node.parent or ROOT,
            "forward": next(iter(node.children), node.id),
            "last": tree.main_line(node.id)[-1].id,
            "up": rivals[place - 1],
            "down": rivals[(place + 1) % len(rivals)],
        },
        "line": " ".join(f"{n.id}:{n.move.squares if n.move else ''}" for n in path),
        "is_variation": any(a.children[0] != b.id for a, b in pairwise(path)),
        "signs": listing.SIGNS.items(),
        "longest": {"note": MAX_COMMENT_LENGTH, "title": MAX_TITLE_LENGTH},
        "here": f"{study.get_absolute_url()}?at={node.id}",
        "place": f"{reverse('studies:change', args=[study.code])}?at={node.id}",
        **board_page.board(
            game, state, state.turn or 0, may_act=is_owner and state.turn is not None
        ),
    }
    return board_page.show(request, "blokus/studies/study.html", context)
