"""Tags and filters that every template has."""

from typing import Any

from django import template
from django.utils import timezone

from gameportal.core.clock import epoch_milliseconds
from gameportal.display import phrases
from gameportal.games import GAMES, Game
from gameportal.web import statics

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
def edition() -> str:
    return statics.edition()
