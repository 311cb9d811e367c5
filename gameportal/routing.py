"""The sockets, and the live fragments that each keeps fresh. A page opens one."""

from django.urls import path

import gameportal.web.converters  # noqa: F401 - registers them
from gameportal.api.fragments import Connected
from gameportal.classes.consumers import PupilConsumer
from gameportal.live.consumers import PageConsumer
from gameportal.live.fragments import LiveFragment
from gameportal.lobby.fragments import Company, OwnMatches, Seeking, Waiting
from gameportal.match_pages.consumers import TableConsumer
from gameportal.notices.fragments import Bell
from gameportal.tournaments.consumers import ProjectorConsumer, TournamentConsumer
from gameportal.tournaments.fragments import Listed


def header(player_id: int | None, seated_at: str) -> list[LiveFragment]:
    return [Seeking(player_id), Bell(player_id, seated_at)] if player_id else []


def entrant(player_id: int | None, seated_at: str) -> list[LiveFragment]:
    """A tournament's page takes its players to their boards by itself, a crowd at a time."""
    return [Seeking(player_id, delay=10), Bell(player_id, delay=10)] if player_id else []


def lobby(player_id: int | None, seated_at: str) -> list[LiveFragment]:
    own = [OwnMatches(player_id)] if player_id else []
    return [Waiting(), Company(), *own, Listed(), Connected(), *header(player_id, seated_at)]


websocket_urlpatterns = [
    path("ws/site/", PageConsumer.as_asgi(fragments=header)),
    path("ws/lobby/", PageConsumer.as_asgi(fragments=lobby)),
    path("ws/class/", PupilConsumer.as_asgi(fragments=header)),
    path("ws/m/<code:code>/", TableConsumer.as_asgi(fragments=header)),
    path("ws/m/<code:code>/seat/<number:seat>/", TableConsumer.as_asgi(fragments=header)),
    path("ws/t/<code:code>/", TournamentConsumer.as_asgi(fragments=entrant)),
    path("ws/t/<code:code>/projector/", ProjectorConsumer.as_asgi(fragments=header)),
]
