"""Tags and filters that every template has."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone, translation

from accounts.models import User
from gameportal.core.clock import epoch_milliseconds
from gameportal.display import listings, phrases
from gameportal.games import GAMES, Game

register = template.Library()
register.filter(phrases.clock_name)
register.filter(phrases.rating_text)


@register.simple_tag
def all_games() -> list[Game[Any]]:
    return list(GAMES.values())


@register.simple_tag
def server_time() -> str:
    return epoch_milliseconds(timezone.now())


@register.simple_tag
def challenges_for(request: HttpRequest | None) -> str:
    user = getattr(request, "user", None)
    player = user.player_id if isinstance(user, User) else None
    received = listings.challenges(player).get(player, ()) if player else ()
    return listings.render("challenges", received, translation.get_language())
