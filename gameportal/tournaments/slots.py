from typing import Any

from django.template import Context

from gameportal.live.fragments import IN_THE_LOBBY
from gameportal.tournaments.fragments import Listed
from gameportal.tournaments.models import ORIGIN, Stage
from gameportal.tournaments.views import own_tournaments
from gameportal.web.slots import fill

_MOST_OWN = 3


def _in_the_lobby(context: Context) -> dict[str, Any]:
    own = own_tournaments(context["request"]).exclude(stage=Stage.OVER)
    return Listed().load() | {"own": own[:_MOST_OWN]}


def _at_its_table(context: Context) -> dict[str, Any] | None:
    return {} if context["match"].origin == ORIGIN else None


fill("site-links", "tournaments/link.html", order=30)
fill("lobby", "tournaments/lobby.html", _in_the_lobby)
fill("table-menu", "tournaments/at_table.html", _at_its_table)
IN_THE_LOBBY.append(Listed())
