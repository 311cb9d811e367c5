"""Creating a match."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.players import current_player, ensure_player
from gameportal.games import Game
from gameportal.lobby.forms import NewMatchForm
from gameportal.lobby.pairing import withdraw
from gameportal.matches import opening, policies
from gameportal.web import throttle
from gameportal.web.shortcuts import go_to


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST":
        initial = {"name": player.name if player else "", **request.GET.dict()}
        form = NewMatchForm(game, initial=initial)
        return render(request, "lobby/new_match.html", {"game": game, "form": form})
    form = NewMatchForm(game, request.POST)
    if form.is_valid() and player and form.cleaned_data.get("invited") == player:
        form.add_error("username", _("You cannot challenge yourself."))
    if form.errors:
        return render(request, "lobby/new_match.html", {"game": game, "form": form}, status=422)
    throttle.limit_hourly(request, "new_matches")
    chosen = form.cleaned_data
    player = ensure_player(request, chosen["name"])
    seat = secrets.randbits(1) if chosen["seat"] == "random" else int(chosen["seat"] or 0)
    is_local = chosen["opponent"] == "local"
    terms = opening.Terms(
        chosen["clock"],
        casual=chosen["casual"],
        listed=chosen["opponent"] == "lobby",
        invited=chosen.get("invited"),
        origin=policies.LOCAL if is_local else "",
    )
    level = chosen["level"] if chosen["opponent"] == "computer" else None
    table = opening.create(game, player, seat, player if is_local else level, terms)
    withdraw(player.pk)
    return go_to(request, table.match.seat_url(seat))
