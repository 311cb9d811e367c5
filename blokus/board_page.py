"""A board with no match behind it, which puzzles, retries and studies share."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from blokus import rules
from blokus.drawing import context
from blokus.drawing.paths import outline, top_left
from blokus.drawing.spoken import spelt
from blokus.rules import PIECES, Placement, State
from blokus.rules.board import Cell
from gameportal.games import Scene
from gameportal.web.shortcuts import is_htmx


def side_names() -> tuple[str, str]:
    return _("Violet"), _("Orange")


def board(state: State, near: int, *, may_place: bool, hint: str = "") -> dict[str, Any]:
    scene = Scene(state, side_names(), near, is_playing=may_place, hint=hint)
    last = spelt(state.placed[-1][1]) if len(state.placed) > state.preset else ""
    return {"position": context.draw(scene), "may_place": may_place, "last_move": last}


def show(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The template extends `board_table.html`, which for htmx is sent without the page round it."""
    frame = "blokus/board_step.html" if is_htmx(request) else "blokus/board_page.html"
    response = render(request, template, context | {"frame": frame})
    add_never_cache_headers(response)
    return response


def named(move: Placement) -> str:
    """Short enough for a list: "F e8"."""
    return f"{PIECES[move.piece].name} {rules.notate(move).partition(',')[0]}"


def sketches(moves: Sequence[tuple[Placement, str]], *, numbered: bool) -> list[dict[str, Any]]:
    """For `sketches.html`: moves that are not on the board, each with its class."""
    drawn, labelled = [], set[Cell]()
    for number, (move, kind) in enumerate(moves, 1):
        # A number is clearest on a square that the other moves leave alone.
        square = min(
            move.cells,
            key=lambda cell: (cell in labelled, sum(cell in other.cells for other, _kind in moves)),
        )
        labelled.add(square)
        x, y = top_left(square)
        label = {"label": number, "x": x + 5, "y": y + 7} if numbered else {}
        drawn.append({"outline": outline(move.mask), "kind": kind, "squares": spelt(move), **label})
    return drawn


def sketched_line(state: State, line: Sequence[Placement]) -> list[dict[str, Any]]:
    ghosts = []
    for move in line:
        ghosts.append((move, f"ghost-{state.turn}"))
        state = rules.apply(state, move)
    return sketches(ghosts, numbered=True)
