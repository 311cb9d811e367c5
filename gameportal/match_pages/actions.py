"""What a seat can do. The answer is empty: the change comes back through the socket."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.players import player_id
from gameportal.matches import commands, computer, offers, turns
from gameportal.matches.gate import Actor
from gameportal.models import Offer
from gameportal.web import throttle
from gameportal.web.shortcuts import cleaned


class _SeenForm(forms.Form):
    seen = forms.IntegerField(required=False, min_value=0)


def seat_action(action: Callable[..., None]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(action)
    def view(request: HttpRequest, code: str, seat: int, **route: Any) -> HttpResponse:
        action(request, Actor(code, seat, player_id(request)), **route)
        return HttpResponse(status=204)

    return view


@seat_action
def act(request: HttpRequest, actor: Actor) -> None:
    commands.move(actor, request.POST, cleaned(_SeenForm(request.POST))["seen"])


@seat_action
def resign(request: HttpRequest, actor: Actor) -> None:
    turns.resign(actor)


@seat_action
def abort(request: HttpRequest, actor: Actor) -> None:
    turns.abort(actor)


@seat_action
def claim(request: HttpRequest, actor: Actor) -> None:
    turns.claim_win(actor)


@seat_action
def hint(request: HttpRequest, actor: Actor) -> None:
    computer.ask_for_hint(actor)


@seat_action
def offer(request: HttpRequest, actor: Actor, kind: str) -> None:
    if kind == Offer.REMATCH:
        throttle.limit_hourly(request, "new_matches")
    is_pinned = kind == Offer.TAKEBACK and "ply" in request.POST
    offers.offer(actor, kind, ply=commands.ply_in(actor, request.POST) if is_pinned else None)


@seat_action
def accept(request: HttpRequest, actor: Actor, kind: str) -> None:
    offers.accept(actor, kind)


@seat_action
def decline(request: HttpRequest, actor: Actor, kind: str) -> None:
    offers.drop(actor, kind)
