"""A process's one line to the channel layer. Each topic is a group, which it joins for its sockets.

Nothing else talks to the layer, so no move and no new socket ever waits for Redis.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer

from gameportal.config.logs import surviving

Message = dict[str, Any]

_PATIENCE_SECONDS, _ECHO_SECONDS, _RETRY_SECONDS = 3, 1, 1
_MOST_WAITING = 1000


class Relay:
    def __init__(self, deliver: Callable[[Message], Awaitable[None]]) -> None:
        self._deliver = deliver
        self._wanted: set[str] = set()
        self._unsettled: set[str] = set()
        self._outbox: deque[Message] = deque(maxlen=_MOST_WAITING)
        self._has_work = asyncio.Event()
        self._echoed_at = -float("inf")

    @property
    def is_well(self) -> bool:
        """Whether a message has lately gone to Redis and come back."""
        return time.monotonic() < self._echoed_at + 2 * _ECHO_SECONDS

    def join(self, topic: str) -> None:
        self._wanted.add(topic)
        self._unsettled.add(topic)
        self._has_work.set()

    def leave(self, topic: str) -> None:
        self._wanted.discard(topic)
        self._unsettled.add(topic)
        self._has_work.set()

    def send(self, message: Message) -> None:
        self._outbox.append(message)
        self._has_work.set()

    async def run(self) -> None:
        layer = get_channel_layer()
        while True:
            with surviving("Relaying through Redis"):
                await self._connection(layer)
            with suppress(Exception):
                await asyncio.wait_for(layer.flush(), _PATIENCE_SECONDS)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _connection(self, layer: Any) -> None:
        """Lasts until Redis fails, or is silent for too long."""
        async with asyncio.timeout(_PATIENCE_SECONDS) as patience:
            channel = await layer.new_channel()
            self._unsettled = set(self._wanted)
            helpers = [
                asyncio.create_task(self._receive(layer, channel, patience)),
                asyncio.create_task(self._ask_for_echoes(channel)),
            ]
            try:
                while True:
                    await self._work(layer, channel)
            finally:
                for helper in helpers:
                    helper.cancel()

    async def _work(self, layer: Any, channel: str) -> None:
        if self._unsettled:
            topic = self._unsettled.pop()
            await (layer.group_add if topic in self._wanted else layer.group_discard)(
                topic, channel
            )
        if self._outbox:
            message = self._outbox.popleft()
            send = layer.send if message["type"] == "echo" else layer.group_send
            packed = {"table": message["table"].pack()} if "table" in message else {}
            await send(message["topic"], message | packed)
        if not (self._unsettled or self._outbox):
            self._has_work.clear()
            await self._has_work.wait()

    async def _ask_for_echoes(self, channel: str) -> None:
        while True:
            self.send({"type": "echo", "topic": channel})
            await asyncio.sleep(_ECHO_SECONDS)

    async def _receive(self, layer: Any, channel: str, patience: asyncio.Timeout) -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] != "echo":
                await self._deliver(message)
            elif not patience.expired():
                self._echoed_at = time.monotonic()
                patience.reschedule(asyncio.get_running_loop().time() + _PATIENCE_SECONDS)
