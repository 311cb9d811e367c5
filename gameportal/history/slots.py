from typing import Any

from django.template import Context

from gameportal.history import search
from gameportal.web.slots import fill

_RECENT_MATCHES = 10


def _recent(context: Context) -> dict[str, Any]:
    return {"recent": search.of_player(context["player"].pk, {}).rows[:_RECENT_MATCHES]}


fill("site-links", "history/links.html", order=20)
fill("menu-links", "history/import_link.html")
fill("profile", "history/recent.html", _recent, order=90)
