from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_id
from gameportal.lobby.forms import QUICK_CLOCKS
from gameportal.lobby.parts import Lists, OwnMatches


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = {
        "lists": Lists().html(),
        "own": OwnMatches(player_id(request) or 0).html(),
        "quick_clocks": QUICK_CLOCKS,
        "socket": "/ws/lobby/",
    }
    return render(request, "lobby/lobby.html", context)
