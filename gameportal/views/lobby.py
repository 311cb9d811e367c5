from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_id
from gameportal.display import listings
from gameportal.forms import QUICK_CLOCKS
from gameportal.games import Game
from gameportal.matches import uptime


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player = player_id(request)
    own = listings.own_matches([player]).get(player, ())
    context = {
        "lists": listings.render("lobby", listings.lobby(), get_language()),
        "own": listings.render("own", own, get_language()),
        "quick_clocks": QUICK_CLOCKS,
        "socket": "/ws/lobby/",
    }
    return render(request, "portal/lobby.html", context)


@require_safe
def rules(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    return render(request, f"{game.slug}/rules.html", {"game": game})


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """The middleware answers 503 if the query fails."""
    uptime.last_beat()
    return HttpResponse("ok\n", "text/plain")
