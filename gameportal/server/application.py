"""Routes each connection to the static files, a view or a consumer."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from gameportal.live.consumers import PageConsumer
from gameportal.server.handler import Handler
from gameportal.server.upkeep import Upkeep
from gameportal.web import statics
from gameportal.web.routes import modules_of


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_socket_modules = modules_of([*settings.FEATURES, *settings.GAME_APPS], "sockets")
socket_routes = [
    path("ws/site/", PageConsumer.as_asgi()),
    *(route for module in _socket_modules.values() for route in module.urlpatterns),
]

_handler: Any = Handler()
for _module in modules_of(settings.FEATURES, "asgi").values():
    _handler = _module.wrap(_handler)

upkeep = Upkeep()
_router = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(_handler, statics.collected(), settings.STATIC_URL),
        "websocket": URLRouter([*socket_routes, re_path("", _no_such_socket)]),  # type: ignore[arg-type]
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne sends no lifespan events, so the first connection may have to start the upkeep.
    await upkeep.started()
    await _router(scope, receive, send)
