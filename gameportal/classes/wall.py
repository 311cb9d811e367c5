"""The wall around a class, for every request. A socket's consumer makes the same check."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from accounts.players import CLASS_KEY, Viewer, viewer
from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text, UserError
from gameportal.learning.coaches import coached_games
from gameportal.matches import table
from gameportal.tournaments import changes
from gameportal.web import errors

# A route that is not named here is closed to pupils, so a new one starts safe.
_FOR_PUPILS = {
    *("lobby", "card", "card-link", "not-me", "class", "class-challenge", "privacy", "rules"),
    *("play", "match", "log", "join", "decline-challenge", "replay", "thumbnail", "record"),
    *("seat", "act", "resign", "abort", "claim", "hint", "offer", "accept", "decline", "say"),
    *("learn", "lesson", "next-drill", "drill", "next-puzzle", "daily-puzzle", "puzzle"),
    *("ladder", "rating-change", "progress", "review", "retry", "play-from", "history", "export"),
    *("puzzles:record", "puzzles:picture", "blokus:svg", "blokus:png", "blokus:review-record"),
    *("tournaments", "tournament", "tournament-projector", "tournament-of-match"),
    *("tournament-join", "tournament-sit-out", "tournament-withdraw", "tournament-play"),
    *("tournament-standings", "tournament-results", "tournament-records"),
    *("notice-aside", "notices-aside", "set_language"),
}
# These know nobody, and some must answer without the database.
_IMPERSONAL = {"health", "ready", "manifest", "service-worker", "offline"}


class WallMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # The next pupil at a tablet must not find it with the Back button.
        if getattr(request, "is_from_pupil", False):
            add_never_cache_headers(response)
        return response

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, route: dict[str, Any]
    ) -> HttpResponse | None:
        try:
            _check(request, route)
        except UserError as error:
            return errors.refused(request, error)
        return None


def _check(request: HttpRequest, route: dict[str, Any]) -> None:
    assert request.resolver_match
    name = request.resolver_match.view_name
    if name in _IMPERSONAL:
        return
    if errors.is_for_api(request):
        _require_open(name, route.get("id"), Viewer())
        return
    if request.session.get(CLASS_KEY):
        vars(request)["is_from_pupil"] = True
        if name not in _FOR_PUPILS:
            raise ForbiddenError("pupil", Text("That page is not part of your class."))
    if code := route.get("code") or _source_of_puzzle(name, route):
        _require_open(name, code, viewer(request))


def _require_open(name: str, code: str | None, reader: Viewer) -> None:
    is_of_tournament = "tournament" in name and name != "tournament-of-match"
    if code:
        (changes if is_of_tournament else table).require_open(code, reader)


def _source_of_puzzle(name: str, route: dict[str, Any]) -> str:
    if not name.startswith("puzzle") or route["key"].isdigit():
        return ""
    found = (game.coach.own_puzzle(route["key"]) for game in coached_games() if game.coach)
    return next((puzzle.source for puzzle in found if puzzle), "")
