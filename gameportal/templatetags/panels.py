"""Live fragments as a page first shows them. `routing.py` lists the same ones for its socket."""

from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from accounts.models import Player
from accounts.players import current_pupil, player_id
from gameportal.api.fragments import Connected
from gameportal.classes.views import own_clubs
from gameportal.lobby.fragments import Seeking
from gameportal.notices.fragments import Bell
from gameportal.tournaments.fragments import Listed
from gameportal.tournaments.models import Stage
from gameportal.tournaments.views import own_tournaments

_MOST_OWN = 3

# The part of the navigation that a path belongs to. Any other belongs to "play".
_SECTIONS = {
    "learn": ("/learn/", "/rules/", "/blokus/", "/cardbattle/", "/import/"),
    "tournaments": ("/t/", "/classes/", "/clubs/"),
    "me": ("/progress/", "/history/", "/accounts/", "/name/", "/notices/", "/blocks/"),
}

register = template.Library()


@register.simple_tag(takes_context=True)
def section(context: Context) -> str:
    if not (request := context.get("request")):
        return ""
    if request.user.is_authenticated and request.path == request.user.get_absolute_url():
        return "me"
    found = (name for name, paths in _SECTIONS.items() if request.path.startswith(paths))
    return next(found, "play")


@register.simple_tag(takes_context=True)
def header_news(context: Context) -> str:
    # An error page may have no request.
    player = player_id(request) if (request := context.get("request")) else None
    if player is None:
        return render_to_string("web/no_news.html")
    bell = Bell(player, context.get("seated_at") or "")
    return mark_safe(Seeking(player).html(player) + bell.html(player))


@register.simple_tag(takes_context=True)
def pupil_here(context: Context) -> Player | None:
    return current_pupil(request) if (request := context.get("request")) else None


@register.inclusion_tag("classes/lobby.html", takes_context=True)
def clubs(context: Context) -> dict[str, Any]:
    request = context["request"]
    return {"clubs": own_clubs(request) if request.user.is_authenticated else ()}


@register.inclusion_tag(Connected.template)
def connected_bots() -> dict[str, Any]:
    return Connected().load()


@register.inclusion_tag("tournaments/lobby.html", takes_context=True)
def tournaments(context: Context) -> dict[str, Any]:
    own = own_tournaments(context["request"]).exclude(stage=Stage.OVER)
    return Listed().load() | {"own": own[:_MOST_OWN]}
