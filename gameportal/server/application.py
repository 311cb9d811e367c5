"""Routes each connection to the static files, a view or a consumer."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path
from servestatic import ServeStaticASGI

from gameportal.api import long_polls
from gameportal.routing import websocket_urlpatterns
from gameportal.server.handler import Handler
from gameportal.server.upkeep import Upkeep
from gameportal.web import statics


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_handler: Any = long_polls.wrap(Handler())
upkeep = Upkeep()
_router = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(_handler, statics.collected(), settings.STATIC_URL),
        "websocket": URLRouter([*websocket_urlpatterns, re_path("", _no_such_socket)]),  # type: ignore[arg-type]
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne sends no lifespan events, so the first connection may have to start the upkeep.
    await upkeep.started()
    await _router(scope, receive, send)
