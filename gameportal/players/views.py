"""Ratings in public."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from gameportal.core.rating import PROVISIONAL_MATCHES, SEVERAL_OPPONENTS
from gameportal.display.charts import plot
from gameportal.games import GAMES
from gameportal.players.ratings import ACTIVE_WITHIN, leaders
from gameportal.web.shortcuts import find_player

_LEADERS, _GRAPHED_MATCHES = 50, 200


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    boards = [
        (game, bots, leaders(slug, bots=bots).select_related("player")[:_LEADERS])
        for bots in (False, True)
        for slug, game in GAMES.items()
    ]
    limits = {
        "matches": PROVISIONAL_MATCHES,
        "opponents": SEVERAL_OPPONENTS,
        "days": ACTIVE_WITHIN.days,
    }
    context = {"boards": boards, **limits}
    return render(request, "players/leaderboard.html", context)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = find_player(username)
    ratings = {rating.game: rating for rating in player.ratings.all()}
    context = {
        "player": player,
        "is_online": Player.objects.online().filter(pk=player.pk).exists(),
        "standings": [
            (game, ratings.get(slug), _graph(player, slug)) for slug, game in GAMES.items()
        ],
    }
    return render(request, "players/profile.html", context)


def _graph(player: Player, game: str) -> dict[str, Any] | None:
    rated = player.seats.filter(match__game=game).exclude(rating_change=None)
    steps: Any = rated.order_by("-match__ended_at").values_list("rating", "rating_change")
    if not (steps := list(steps[:_GRAPHED_MATCHES])[::-1]):
        return None
    values = [steps[0][0], *(rating + change for rating, change in steps)]
    low, high = min(values), max(values)
    return {"points": plot(values, low - 10, high + 10, len(steps)), "low": low, "high": high}


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "players/privacy.html")
