"""Creating a match, or seeking one."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from accounts.players import among_friends, among_strangers, current_player, name_for_friends
from gameportal.games import Game
from gameportal.lobby import levels, pairing
from gameportal.lobby.forms import NewMatchForm, SeekForm
from gameportal.matches import opening, policies, ratings
from gameportal.matches.table import Table
from gameportal.web import throttle
from gameportal.web.shortcuts import cleaned, go_to


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST":
        usual = levels.progress(player.pk if player else None, game).chosen
        initial = {"level": usual, **request.GET.dict()}
        form = NewMatchForm(game, initial=initial)
        return render(request, "lobby/new_match.html", {"game": game, "form": form})
    form = NewMatchForm(game, request.POST, player=player)
    if form.errors:
        return render(request, "lobby/new_match.html", {"game": game, "form": form}, status=422)
    throttle.limit_hourly(request, "new_matches")
    chosen = form.cleaned_data
    table, seat = create_as_chosen(game, _host(request, chosen), chosen)
    return go_to(request, table.match.seat_url(seat))


def _host(request: HttpRequest, chosen: dict[str, Any]) -> Player:
    if chosen["opponent"] == "lobby":
        return among_strangers(request, chosen["name"])
    # Whoever is challenged by name may be a stranger.
    is_as_typed = "name" in request.POST or chosen["opponent"] == "user"
    return among_friends(request, chosen["name"] if is_as_typed else name_for_friends(request))


def create_as_chosen(game: Game[Any], player: Player, chosen: dict[str, Any]) -> tuple[Table, int]:
    """From a valid `NewMatchForm`. Returns the player's seat too."""
    seat = _seat(game, player, chosen)
    is_local = chosen["opponent"] == "local"
    terms = opening.Terms(
        chosen["clock"],
        casual=chosen["casual"],
        listed=chosen["opponent"] == "lobby",
        invited=chosen.get("invited"),
        origin=policies.LOCAL if is_local else "",
    )
    level = chosen["level"] if chosen["opponent"] == "computer" else None
    return opening.create(game, player, seat, player if is_local else level, terms), seat


def _seat(game: Game[Any], player: Player, chosen: dict[str, Any]) -> int:
    """Moving first is worth much, so a rated match goes by lot, or by turns if the two have met."""
    is_between_people = chosen["opponent"] not in ("computer", "local")
    if not (chosen["fair_sides"] and player.user_id and is_between_people and not chosen["casual"]):
        return secrets.randbits(1) if chosen["seat"] == "random" else int(chosen["seat"] or 0)
    if rival := chosen.get("invited"):
        met = ratings.rated_against(rival.pk).filter(player=player, match__game=game.slug)
        if last := met.order_by("-match").first():
            return 1 - last.number
    return secrets.randbits(1)


@require_POST
def seek(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    """To the seat, if someone was waiting. Otherwise the seek stands, and the lobby shows it."""
    chosen = cleaned(SeekForm(request.POST))
    throttle.limit_hourly(request, "new_matches")
    own = pairing.seek(among_strangers(request, chosen["name"]), game, chosen["clock"])
    if (paired := pairing.pair(own)) and paired.joined_seat is not None:
        return go_to(request, paired.seat_url(paired.joined_seat))
    return go_to(request, reverse("lobby"))
