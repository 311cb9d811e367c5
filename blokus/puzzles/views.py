"""A puzzle as a file and as a picture. Its page is the portal's."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from blokus import records, rules
from blokus.drawing import png
from blokus.puzzles.exercise import Ending
from blokus.puzzles.puzzle import Puzzle
from blokus.records.tree import ROOT, Piece, Tree
from gameportal.games import GAMES
from gameportal.learning.exercise_views import find_puzzle
from gameportal.web.downloads import download

_DAY = 24 * 3600


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    puzzle, tree = _find(key), Tree()
    root = tree.node(ROOT)
    root.added = tuple(Piece(seat, rules.notate(move)) for seat, move in puzzle.start.placed)
    root.turn = puzzle.seat
    for move in puzzle.winning_moves:
        tree.add_move(ROOT, move)
    name = f"puzzle-{key}.{records.EXTENSION}"
    return download(records.write_tree(tree), name, f"{records.MEDIA_TYPE}; charset=utf-8")


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    response = HttpResponse(png.picture(_find(key).start), "image/png")
    patch_cache_control(response, max_age=_DAY)
    return response


def _find(key: str) -> Puzzle:
    found = find_puzzle(GAMES["blokus"], key)
    assert isinstance(found, Ending)
    return found.puzzle
