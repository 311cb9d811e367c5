"""A match as pictures, and as a record with its review."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_id
from blokus import annotating, records
from blokus.drawing import png, svg
from blokus.rules import State
from gameportal.core.refusals import ConflictError
from gameportal.core.text import Text
from gameportal.display.board_page import state_at
from gameportal.games import GAMES
from gameportal.learning import reviews
from gameportal.matches.table import Table
from gameportal.web import downloads


@require_safe
def position_svg(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    picture = svg.picture(_state(code, ply))
    return downloads.download(picture, f"blokus-{code}-{ply}.svg", "image/svg+xml")


@require_safe
def position_png(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    return HttpResponse(png.picture(_state(code, ply)), "image/png")


@require_safe
@never_cache
def reviewed_record(request: HttpRequest, code: str) -> HttpResponse:
    table = reviews.finished_table(GAMES["blokus"], code)
    if not ((stored := reviews.stored(table, player_id(request))) and stored.is_done):
        raise ConflictError("not_reviewed", Text("The match has not been reviewed yet."))
    return downloads.download(
        records.write_tree(annotating.tree_of(table, stored)),
        f"blokus-{code}-review.{records.EXTENSION}",
        f"{records.MEDIA_TYPE}; charset=utf-8",
    )


def _state(code: str, ply: int) -> State:
    if (table := Table.read(code)).match.game != "blokus":
        raise Http404
    state: State = state_at(table.history(), ply)
    return state
