"""Pieces of a page that its socket keeps fresh. They are loaded only when a topic has changed."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from django.template.loader import render_to_string
from django.utils import translation

from gameportal.config.logs import surviving
from gameportal.core.refusals import NotFoundError
from gameportal.live import threads, topics
from gameportal.live.hub import Message, hub
from gameportal.live.visitors import Visitor
from gameportal.models import Match

Context = dict[str, Any]

_RETRY_SECONDS = 1


@dataclass(frozen=True)
class LiveFragment(ABC):
    """Subclass it as a frozen dataclass. Sockets that show equal fragments share one load.

    The template's root element needs an id, by which htmx swaps it in.
    """

    template: ClassVar[str]
    # It is loaded no more often than this, however busy its topics are.
    rest_seconds: ClassVar[float] = 0.2
    # Seconds to wait after news, for readers who may be leaving because of it.
    delay: float = field(default=0, kw_only=True)

    @abstractmethod
    def topics(self) -> list[str]: ...

    @abstractmethod
    def load(self) -> Context: ...

    def matches_in(self, context: Context) -> list[Match]:
        """Those whose every move should load the fragment again."""
        return []

    def topics_in(self, context: Context) -> list[str]:
        """Further topics, which depend on what was loaded."""
        return []

    def stale_after(self, context: Context) -> float | None:
        """Seconds until time alone may have changed it."""
        return None

    def variant(self, context: Context, player_id: int | None) -> Hashable:
        """The template gets this as `variant`. Readers with the same one share a render."""
        return None

    def render(self, context: Context, player_id: int | None) -> str:
        """In the active language. It may make no query."""
        variant = self.variant(context, player_id)
        return render_to_string(self.template, context | {"variant": variant})

    def html(self, player_id: int | None = None) -> str:
        return self.render(self.load(), player_id)


class Reader(Protocol):
    visitor: Visitor

    async def send(self, text_data: str) -> None: ...

    async def reload_page(self) -> None: ...


class Feed:
    """One fragment, for all the sockets of this process that show it."""

    _open: ClassVar[dict[LiveFragment, "Feed"]] = {}

    def __init__(self, fragment: LiveFragment) -> None:
        self._fragment = fragment
        # What each reader was last sent, and the latest for each language and variant.
        self._readers: dict[Reader, str] = {}
        self._html: dict[Hashable, str] = {}
        self._context: Context | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._followed: set[str] = set()
        self._is_stale = False
        self._task: asyncio.Task[None] | None = None
        self._follow(set(fragment.topics()))

    @classmethod
    async def add(cls, fragment: LiveFragment, reader: Reader) -> None:
        if fragment not in cls._open:
            cls._open[fragment] = cls(fragment)
        feed = cls._open[fragment]
        feed._readers[reader] = ""
        if feed._context is None:
            feed._refresh()
        else:
            await feed._tell(reader)

    @classmethod
    def remove(cls, fragment: LiveFragment, reader: Reader) -> None:
        feed = cls._open[fragment]
        del feed._readers[reader]
        if not feed._readers:
            del cls._open[fragment]
            feed._follow(set())
            if feed._timer:
                feed._timer.cancel()

    async def hear(self, message: Message) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self._is_stale = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._load_until_fresh())

    async def _load_until_fresh(self) -> None:
        while self._is_stale and self._readers:
            if self._context is not None and self._fragment.delay:
                await asyncio.sleep(self._fragment.delay)
            self._is_stale = False
            with surviving(f"Loading {type(self._fragment).__name__}"):
                # What a crowd waits for does not queue behind each one's own fragments.
                pool = threads.LOADING if len(self._readers) > 1 else threads.LOADING_FOR_ONE
                try:
                    self._take(await threads.query(pool, self._load))
                except NotFoundError:
                    for reader in list(self._readers):
                        await reader.reload_page()
                    return
                for reader in list(self._readers):
                    await self._tell(reader)
                await asyncio.sleep(self._fragment.rest_seconds)
                continue
            self._is_stale = True
            await asyncio.sleep(_RETRY_SECONDS)

    def _load(self) -> Context:
        """The readers may have left while it waited for its thread."""
        return self._fragment.load() if self._readers else {}

    def _take(self, context: Context) -> None:
        if not self._readers:
            return
        fragment, self._context, self._html = self._fragment, context, {}
        # What was not yet followed may have changed during the load.
        further = set(fragment.topics_in(context))
        self._is_stale |= not further <= self._followed
        versions = {topics.of_match(m.code): m.version for m in fragment.matches_in(context)}
        self._follow({*fragment.topics(), *further, *versions})
        for topic, version in versions.items():
            self._is_stale |= hub.note_version(topic, version) > version
        if self._timer:
            self._timer.cancel()
        if seconds := fragment.stale_after(context):
            self._timer = asyncio.get_running_loop().call_later(seconds, self._refresh)

    def _follow(self, wanted: set[str]) -> None:
        for topic in wanted - self._followed:
            hub.follow(topic, self)
        for topic in self._followed - wanted:
            hub.unfollow(topic, self)
        self._followed = wanted

    async def _tell(self, reader: Reader) -> None:
        visitor, context = reader.visitor, self._context
        if context is None or reader not in self._readers:
            return
        key = visitor.language, self._fragment.variant(context, visitor.player_id)
        if key not in self._html:
            with translation.override(visitor.language):
                self._html[key] = self._fragment.render(context, visitor.player_id)
        if self._readers[reader] != self._html[key]:
            self._readers[reader] = self._html[key]
            await reader.send(self._html[key])
