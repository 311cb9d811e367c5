"""Routes each connection to the static files, a view or a consumer."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

import gameportal.converters  # noqa: F401 - registers them
from gameportal.live.consumers import LobbyConsumer, PageConsumer, TableConsumer
from gameportal.live.watcher import Watcher
from gameportal.server import statics
from gameportal.server.handler import PooledHandler


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


socket_routes = [
    path("ws/site/", PageConsumer.as_asgi()),
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    path("ws/m/<code:code>/", TableConsumer.as_asgi()),
    path("ws/m/<code:code>/seat/<number:seat>/", TableConsumer.as_asgi()),
]
watcher = Watcher()
_router = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(PooledHandler(), statics.collected(), settings.STATIC_URL),
        "websocket": URLRouter([*socket_routes, re_path("", _no_such_socket)]),  # type: ignore[arg-type]
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne sends no lifespan events, so the first connection may have to start the watcher.
    await watcher.started()
    await _router(scope, receive, send)
