"""The pages: a member's own bots, and challenging one."""

import secrets
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player, User
from accounts.names import MAX_LENGTH
from accounts.players import ensure_player
from gameportal.api import bots, tokens
from gameportal.api.fragments import CLOCK
from gameportal.api.models import Bot
from gameportal.core.clock import TimeControl
from gameportal.core.refusals import ConflictError, ForbiddenError
from gameportal.core.text import Text
from gameportal.games import Game
from gameportal.matches import opening
from gameportal.matches.people import delete_account
from gameportal.models import Seat, Status
from gameportal.web import downloads, links, throttle
from gameportal.web.shortcuts import go_to

_TO_START = 'GAMEPORTAL_TOKEN={} gameportal bot {} --gtp "gameportal gtp"'


class BotForm(forms.Form):
    name = forms.CharField(label=_("The new bot's name"), max_length=MAX_LENGTH)


def _member(request: HttpRequest) -> Player:
    return cast(User, request.user).player


def _own(request: HttpRequest, pk: int) -> Bot:
    return get_object_or_404(_member(request).bots, pk=pk)


def _page(request: HttpRequest, form: BotForm, issued_to: Bot | None = None) -> HttpResponse:
    """A new token is in this answer and nowhere else: not even in the session."""
    token, address = issued_to and tokens.issue(issued_to), links.link_to_share(request, "/")
    context = {
        "form": form,
        "issued_to": issued_to,
        "token": token,
        "bots": _member(request).bots.select_related("player__user").order_by("pk"),
        "command": _TO_START.format(token, address),
    }
    return render(request, "api/bots.html", context, status=422 if form.errors else 200)


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_bots(request: HttpRequest) -> HttpResponse:
    form = BotForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not settings.SIGNUP_IS_OPEN:
            text = Text("This site takes no new accounts. Ask its operator for a bot.")
            raise ForbiddenError("signup_closed", text)
        throttle.limit_account_forms(request)
        try:
            return _page(
                request, BotForm(), bots.create(form.cleaned_data["name"], _member(request))
            )
        except forms.ValidationError as error:
            form.add_error("name", error)
    return _page(request, form)


@login_required
@never_cache
@require_POST
def new_token(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, BotForm(), _own(request, pk))


@login_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    tokens.revoke(_own(request, pk))
    messages.info(request, gettext("The token no longer works."))
    return redirect("bots")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    bot = _own(request, pk)
    if request.method != "POST":
        return render(request, "api/delete.html", {"bot": bot})
    delete_account(cast(User, bot.player.user))
    messages.info(request, gettext("The bot has been deleted."))
    return redirect("bots")


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "api/guide.html", {"address": links.link_to_share(request, "/")})


@require_safe
def example(request: HttpRequest) -> HttpResponse:
    source = (settings.SHIPPED / "docs" / "example_bot.py").read_text()
    return downloads.download(source, "example_bot.py", "text/x-python; charset=utf-8")


@require_POST
def challenge(request: HttpRequest, pk: int, game: Game[Any]) -> HttpResponse:
    """A second tap leads to the match that the first made, though the bot has joined by then."""
    bot = Bot.objects.may_play().filter(pk=pk).first()
    if bot is None or game not in bot.games:
        raise ConflictError("bot_gone", Text("That bot is no longer here."))
    throttle.limit_hourly(request, "new_matches")
    player = ensure_player(request)
    held = Seat.objects.filter(player=player, match__invited=pk, match__game=game.slug)
    for seat in held.exclude(match__status=Status.OVER).select_related("match"):
        if not seat.match.has_acted[seat.number]:
            return go_to(request, seat.match.seat_url(seat.number))
    number, terms = secrets.randbits(1), opening.Terms(TimeControl.parse(CLOCK), invited=bot.player)
    return go_to(request, opening.create(game, player, number, None, terms).match.seat_url(number))
