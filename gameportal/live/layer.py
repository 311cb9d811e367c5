import asyncio
from collections import defaultdict
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class _Channel(str):
    """A name that owns its queue, so the queue goes when its consumer does."""

    queue: asyncio.Queue[Message]


class ProcessLayer(BaseChannelLayer):  # type: ignore[misc]
    """The in-memory channel layer, for a site with one web process.

    Channels' own scans every channel for expired messages on each send and receive.
    """

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._numbers = count()
        self._queues: WeakValueDictionary[str, asyncio.Queue[Message]] = WeakValueDictionary()
        self._groups: defaultdict[str, set[str]] = defaultdict(set)

    async def new_channel(self, prefix: str = "specific") -> str:
        name = f"{prefix}.{next(self._numbers)}"
        channel = _Channel(name)
        self._queues[name] = channel.queue = asyncio.Queue()
        return channel

    async def send(self, channel: str, message: Message) -> None:
        if queue := self._queues.get(channel):
            queue.put_nowait(message)

    async def receive(self, channel: str) -> Message:
        return await self._queues[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)
        if not self._groups[group]:
            del self._groups[group]

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self._groups.get(group, ()):
            await self.send(channel, message)
