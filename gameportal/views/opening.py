"""Creating and joining."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.players import current_player, ensure_player, player_id
from gameportal import throttle
from gameportal.forms import NameForm, NewMatchForm
from gameportal.games import Game
from gameportal.matches import opening
from gameportal.matches.pairing import withdraw
from gameportal.matches.table import find
from gameportal.views.shortcuts import cleaned, go_to


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST":
        initial = {"name": player.name if player else "", **request.GET.dict()}
        form = NewMatchForm(game, initial=initial)
        return render(request, "portal/new_match.html", {"game": game, "form": form})
    form = NewMatchForm(game, request.POST)
    if form.is_valid() and player and form.cleaned_data.get("invited") == player:
        form.add_error("username", _("You cannot challenge yourself."))
    if form.errors:
        return render(request, "portal/new_match.html", {"game": game, "form": form}, status=422)
    throttle.limit_hourly(request, "new_matches")
    chosen = form.cleaned_data
    player = ensure_player(request, chosen["name"])
    seat = secrets.randbits(1) if chosen["seat"] == "random" else int(chosen["seat"] or 0)
    terms = opening.Terms(
        chosen["clock"],
        casual=chosen["casual"],
        listed=chosen["opponent"] == "lobby",
        invited=chosen.get("invited"),
    )
    level = chosen["level"] if chosen["opponent"] == "computer" else None
    table = opening.create(game, player, seat, level, terms)
    withdraw(player.pk)
    return go_to(request, table.match.seat_url(seat))


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    match, name = find(code), cleaned(NameForm(request.POST))["name"]
    seat = opening.join(match.code, ensure_player(request, name))
    return go_to(request, reverse("seat", args=[code, seat]))


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    opening.decline(code, player_id(request))
    return HttpResponse(status=204)
