from typing import Any

from django.template import Context

from accounts.players import player_id
from gameportal.history import search
from gameportal.web.slots import fill

_RECENT_MATCHES = 10


def _recent(context: Context) -> dict[str, Any]:
    page = search.of_player(context["player"].pk, player_id(context["request"]), {})
    return {"recent": page.rows[:_RECENT_MATCHES]}


def _between(context: Context) -> dict[str, Any] | None:
    reader, shown = player_id(context["request"]), context["player"].pk
    return search.score_between(reader, shown) if reader and reader != shown else None


fill("head", "history/head.html")
fill("profile", "history/between.html", _between, order=20)
fill("site-links", "history/links.html", order=20)
fill("menu-links", "history/import_link.html")
fill("profile", "history/recent.html", _recent, order=90)
