"""The waiting room of quick pairing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.players import ensure_player, player_id
from gameportal.games import GAMES, Game
from gameportal.lobby import pairing
from gameportal.lobby.forms import SeekForm
from gameportal.models import Seek
from gameportal.web import throttle
from gameportal.web.shortcuts import cleaned, go_to


@require_POST
def seek(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    chosen = cleaned(SeekForm(request.POST))
    throttle.limit_hourly(request, "new_matches")
    pairing.seek(ensure_player(request, chosen["name"]), game, chosen["clock"])
    return go_to(request, reverse("pairing"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def wait(request: HttpRequest) -> HttpResponse:
    """The page posts here every second, which keeps the seek alive and looks for a partner."""
    player = player_id(request)
    if request.method != "POST":
        if waiting := Seek.objects.filter(player_id=player or 0).first():
            context = {"seek": waiting, "game": GAMES[waiting.game]}
            return render(request, "lobby/pairing.html", context)
        return redirect("lobby")
    if (waiting := pairing.poll(player)) is None:
        return go_to(request, reverse("lobby"))
    if waiting.seat:
        pairing.withdraw(player)
        return go_to(request, waiting.seat.match.seat_url(waiting.seat.number))
    is_lonely = timezone.now() - waiting.created_at > pairing.OFFER_COMPUTER_AFTER
    return HttpResponse(status=204, headers={"HX-Trigger": "lonely"} if is_lonely else {})


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    pairing.withdraw(player_id(request))
    return go_to(request, reverse("lobby"))
