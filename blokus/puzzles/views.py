"""A puzzle's page holds the solver's moves in its address, so trying one stores only the result."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.players import ensure_player, player_id
from blokus import board_page, records, rules
from blokus.drawing import png
from blokus.puzzles import playing, progress
from blokus.puzzles.models import MissedWin
from blokus.puzzles.playing import Course, Standing
from blokus.puzzles.puzzle import Puzzle, shipped, written
from blokus.records.tree import ROOT, Piece, Tree
from blokus.rules import Placement
from gameportal.core.refusals import NotFoundError
from gameportal.core.text import Text
from gameportal.web.downloads import download

_DAY = 24 * 3600


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    key = progress.next_for(player_id(request) or 0, request.GET.get("after", ""))
    return redirect("puzzles:puzzle", key)


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    return redirect("puzzles:puzzle", progress.daily(timezone.localdate()))


@require_http_methods(["GET", "HEAD", "POST"])
def solve(request: HttpRequest, key: str) -> HttpResponse:
    puzzle, moves = _find(key), _moves(request)
    if request.method == "POST":
        moves.append(rules.parse(request.POST.get("action", "")))
    course = playing.play(puzzle, moves)
    if request.method == "POST" and course.standing != Standing.OPEN:
        progress.record(ensure_player(request).pk, key, solved=course.standing == Standing.SOLVED)
    return _show(request, key, puzzle, course)


@require_POST
def reveal(request: HttpRequest, key: str) -> HttpResponse:
    puzzle = _find(key)
    course = playing.play(puzzle, _moves(request))
    if course.standing == Standing.FAILED:
        course = playing.play(puzzle, course.sound)
    if course.standing == Standing.SOLVED:
        return _show(request, key, puzzle, course)
    progress.record_look(ensure_player(request).pk, key)
    return _show(request, key, puzzle, course, rules.notate(playing.winning_move(puzzle, course)))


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
    if key.isdecimal() and key[0] != "0" and int(key) <= len(shipped()):
        return shipped()[int(key) - 1]
    if missed := MissedWin.objects.filter(code=key).first():
        return Puzzle(**missed.puzzle)
    raise NotFoundError("no_puzzle", Text("There is no such puzzle."))


def _moves(request: HttpRequest) -> list[Placement]:
    return [rules.parse(move) for move in request.GET.get("moves", "").split()[: len(rules.PIECES)]]


def _show(
    request: HttpRequest, key: str, puzzle: Puzzle, course: Course, hint: str = ""
) -> HttpResponse:
    def address(route: str, *moves: Placement) -> str:
        query = f"?{urlencode({'moves': written(moves)})}" if moves else ""
        return reverse(f"puzzles:{route}", args=[key]) + query

    state, seat, names = course.state, puzzle.seat, board_page.side_names()
    wrong = [course.wrong] if course.wrong else []
    own, other = (state.covered[side].bit_count() for side in (seat, 1 - seat))
    context: dict[str, Any] = {
        "key": key,
        "puzzle": puzzle,
        "course": course,
        "own": names[seat],
        "other": names[1 - seat],
        "squares": (own, other),
        "lead": own - other,
        "behind": other - own,
        "has_reply": state.placed[-1][0] != seat,
        "sketches": board_page.sketches([(move, "faulty") for move in wrong], numbered=False),
        "hint": hint,
        "was_shown": progress.was_shown_today(player_id(request) or 0, key),
        "here": address("puzzle", *course.sound, *wrong),
        "place": address("puzzle", *course.sound),
        "reveal": address("reveal", *course.sound),
        "is_daily": key == str(progress.daily(timezone.localdate())),
        "missed": MissedWin.objects.filter(code=key).select_related("match").first(),
        **progress.summary(player_id(request) or 0),
        **board_page.board(state, seat, may_place=course.standing == Standing.OPEN, hint=hint),
    }
    return board_page.show(request, "blokus/puzzles/puzzle.html", context)
