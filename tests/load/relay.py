"""The baseline: stock Django and Channels on daphne, with no database, rules or templates."""

import os

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

_layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
if url := os.environ.get("REDIS_URL"):
    _layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [url]},
    }
settings.configure(
    ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"], CHANNEL_LAYERS={"default": _layer}
)


async def act(request, code):
    await get_channel_layer().group_send(code, {"type": "moved", "text": request.POST["action"]})
    return HttpResponse(status=204)


class Listener(AsyncWebsocketConsumer):
    async def connect(self):
        await self.channel_layer.group_add(
            self.scope["url_route"]["kwargs"]["code"], self.channel_name
        )
        await self.accept()

    async def moved(self, message):
        await self.send(message["text"])


urlpatterns = [path("m/<code>/act/", act)]
application = ProtocolTypeRouter(
    {
        "http": get_asgi_application(),
        "websocket": URLRouter([path("ws/m/<code>/", Listener.as_asgi())]),
    }
)
