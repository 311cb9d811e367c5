"""Tags and filters that every template has."""

from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import get_language

from accounts.players import player_id
from gameportal.config.mail import has_server
from gameportal.core.clock import epoch_milliseconds
from gameportal.display import jinja, wording
from gameportal.games import GAMES, Game
from gameportal.web import editions

register = template.Library()
register.filter(wording.breakable)
register.filter(wording.clock_name)
register.filter(wording.level_name)
register.filter(wording.player_name)
register.filter(wording.rating_text)
register.filter(wording.short_clock_name)
register.filter(wording.strength_name)
register.filter(wording.unbroken)
register.filter(wording.versus)


@register.simple_tag(takes_context=True)
def include_jinja(context: template.Context, name: str) -> str:
    return jinja.render(name, {str(key): value for key, value in context.flatten().items()})


@register.simple_tag
def all_games() -> list[Game[Any]]:
    return list(GAMES.values())


@register.simple_tag
def server_time() -> str:
    return epoch_milliseconds(timezone.now())


@register.filter
def own_id(request: HttpRequest) -> str:
    return str(player_id(request) or "")


@register.filter
def way_back(request: HttpRequest) -> str:
    """An address that shows this page again. A POST cannot be repeated, but its form's page can."""
    if request.method in ("GET", "HEAD"):
        return request.get_full_path()
    return request.headers.get("Referer") or "/"


@register.simple_tag
def edition() -> str:
    return editions.current()


@register.simple_tag(takes_context=True)
def come_back(context: template.Context) -> str:
    """A query that brings a visitor back to this page once they have signed in or up."""
    request = context.get("request")
    if not request or request.method != "GET":
        return ""
    is_on_the_way = request.path.startswith("/accounts/")
    target = request.GET.get("next") if is_on_the_way else request.get_full_path()
    return f"?{urlencode({'next': target})}" if target and target != "/" else ""


@register.simple_tag
def site_name() -> str:
    return str(settings.SITE_NAME)


@register.simple_tag
def contact_address() -> str:
    return str(settings.CONTACT_ADDRESS)


@register.simple_tag
def sends_mail() -> bool:
    return has_server()


@register.simple_tag
def signup_is_open() -> bool:
    return bool(settings.SIGNUP_IS_OPEN)


@register.simple_tag
def in_my_language() -> str:
    """For the address of a sheet, whose fixed words are English."""
    return "" if get_language() == "en" else f"?lang={get_language()}"
