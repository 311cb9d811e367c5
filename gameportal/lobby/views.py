from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import needs_name, player_id
from gameportal.games import GAMES
from gameportal.lobby import levels
from gameportal.lobby.forms import QUICK_CLOCKS
from gameportal.lobby.fragments import Company, OwnMatches, Waiting
from gameportal.web.forms import NameForm, name_hint


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player, waiting = player_id(request), Waiting().load()
    context = {
        "games": [(game, levels.progress(player, game)) for game in GAMES.values()],
        "own": OwnMatches(player).html() if player else "",
        "waiting": Waiting().render(waiting, player),
        "was_waiting": bool(waiting["offers"]),
        "company": Company().html(),
        "name_hints": {
            whom: name_hint(for_strangers=are_strangers)
            for whom, are_strangers in (("friends", False), ("strangers", True))
            if needs_name(request, for_strangers=are_strangers)
        },
        "name_form": NameForm(),
        "quick_clocks": QUICK_CLOCKS,
        "socket": "/ws/lobby/",
    }
    return render(request, "lobby/lobby.html", context)
