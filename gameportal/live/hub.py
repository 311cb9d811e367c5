"""Hands each message to whoever follows its topic in this process, and to the other processes."""

import asyncio
import threading
import time
from collections import defaultdict
from typing import Protocol

from django.conf import settings

from gameportal.config.logs import surviving
from gameportal.live.relay import Message, Relay
from gameportal.matches.table import Table

__all__ = ["Message", "hub"]

_AT_A_TIME = 20


class Listener(Protocol):
    async def hear(self, message: Message) -> None: ...


def _is_onlooker(listener: Listener) -> bool:
    return getattr(listener, "seat", None) is None


class Hub:
    """Only `publish` may be called from outside the event loop."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        # The latest version of each match that is followed, and when each news was first heard.
        self._versions: dict[str, int] = {}
        self.heard: dict[int, float] = {}
        self.relay: Relay | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()

    def run_on(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        if settings.REDIS_URL:
            self.relay = Relay(self.deliver)
            self._relaying = asyncio.run_coroutine_threadsafe(self.relay.run(), loop)

    def follow(self, topic: str, listener: Listener) -> None:
        if self.relay and topic not in self._listeners:
            self.relay.join(topic)
        self._listeners[topic].add(listener)

    def unfollow(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].discard(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            self._versions.pop(topic, None)
            if self.relay:
                self.relay.leave(topic)

    def note_version(self, topic: str, version: int) -> int:
        """A follower has read its match at this version. Returns the latest that is known."""
        return self._versions.setdefault(topic, version)

    def versions(self) -> dict[str, int]:
        return dict(self._versions)

    def publish(self, message: Message) -> None:
        """Never waits and never fails. The upkeep repairs what gets lost."""
        with self._lock:
            # A worker has no loop of its own. Without Redis, the repair carries its news.
            if self._loop is None and settings.REDIS_URL:
                loop = asyncio.new_event_loop()
                threading.Thread(target=loop.run_forever, name="relay", daemon=True).start()
                self.run_on(loop)
        if self._loop and not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(self._spread(message), self._loop)

    async def _spread(self, message: Message) -> None:
        if self.relay:
            self.relay.send(message)
        if message["topic"] in self._listeners:
            await self.deliver(message)

    async def deliver(self, message: Message) -> None:
        """A change may come from this process, from Redis and from the repair. It counts once."""
        topic = message["topic"]
        if "news" in message:
            if message["news"] in self.heard:
                return
            self.heard[message["news"]] = time.monotonic()
        elif "version" in message and topic in self._listeners:
            if message["version"] <= self._versions.get(topic, -1):
                return
            self._versions[topic] = message["version"]
            if isinstance(message["table"], str):
                message = message | {"table": Table.unpack(message["table"])}
        # Players hear first, and other matches go on while a crowd is told.
        for told, listener in enumerate(sorted(self._listeners.get(topic, ()), key=_is_onlooker)):
            if told % _AT_A_TIME == 2:
                await asyncio.sleep(0)
            with surviving("Telling a page"):
                await listener.hear(message)


hub = Hub()
