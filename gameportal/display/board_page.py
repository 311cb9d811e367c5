"""A position with no match behind it, which exercises and studies share."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from gameportal.core.coaching import Mark
from gameportal.core.refusals import NotFoundError
from gameportal.core.text import Text
from gameportal.games import Game, Scene
from gameportal.web.shortcuts import is_htmx


def board(
    game: Game[Any],
    view: Any,
    near: int,
    *,
    may_act: bool,
    hint: str = "",
    marks: Sequence[Mark] = (),
) -> dict[str, Any]:
    first, second = map(str, game.side_names)
    scene = Scene(view, (first, second), near, is_playing=may_act, hint=hint, marks=marks)
    last = game.describe_last_move(view)
    return {
        "game": game,
        "position": game.draw(scene),
        "may_act": may_act,
        # Tells the page's script whether a step has changed the position.
        "fingerprint": f"{game.turn_number(view)} {last and last.text}",
        "last_move": last and last.text,
    }


def show(request: HttpRequest, template: str | list[str], context: dict[str, Any]) -> HttpResponse:
    """The template extends `board_table.html`, which for htmx is sent without the page round it."""
    frame = "display/board_step.html" if is_htmx(request) else "display/board_page.html"
    response = render(request, template, context | {"frame": frame})
    add_never_cache_headers(response)
    return response


def state_at(history: list[Any], ply: int) -> Any:
    if ply >= len(history):
        last = len(history) - 1
        raise NotFoundError("no_position", Text("The last move is number %(last)d.", last=last))
    return history[ply]
