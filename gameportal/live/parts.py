"""Pieces of a page that its socket keeps fresh. They are loaded only when a topic has changed."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from django.template.loader import render_to_string
from django.utils import translation

from gameportal.config.logs import surviving
from gameportal.live import threads, topics
from gameportal.live.hub import Message, hub
from gameportal.live.visitors import Visitor
from gameportal.models import Match

Context = dict[str, Any]

_RETRY_SECONDS = 1


@dataclass(frozen=True)
class Part(ABC):
    """Subclass it as a frozen dataclass. Sockets that show equal parts share one load.

    The template's root element needs an id, by which htmx swaps it in.
    """

    template: ClassVar[str]
    # It is loaded no more often than this, however busy its topics are.
    rest_seconds: ClassVar[float] = 0.2

    @abstractmethod
    def topics(self) -> list[str]: ...

    @abstractmethod
    def load(self) -> Context: ...

    def matches_in(self, context: Context) -> list[Match]:
        """Those whose every move should load the part again."""
        return []

    def html(self) -> str:
        """For the page itself, in the active language."""
        return render_to_string(self.template, self.load())


# Each gives a visitor's part of every page, or None.
ON_EVERY_PAGE: list[Callable[[Visitor], Part | None]] = []


class Reader(Protocol):
    visitor: Visitor

    async def send(self, text_data: str) -> None: ...


class Feed:
    """One part, for all the sockets of this process that show it."""

    _open: ClassVar[dict[Part, "Feed"]] = {}

    def __init__(self, part: Part) -> None:
        self._part = part
        # What each reader was last sent, and the latest for each language.
        self._readers: dict[Reader, str] = {}
        self._html: dict[str, str] = {}
        self._followed: set[str] = set()
        self._is_stale = False
        self._task: asyncio.Task[None] | None = None
        self._follow({})

    @classmethod
    async def add(cls, part: Part, reader: Reader) -> None:
        if part not in cls._open:
            cls._open[part] = cls(part)
        feed = cls._open[part]
        feed._readers[reader] = ""
        if reader.visitor.language in feed._html:
            await feed._tell(reader)
        else:
            feed._refresh()

    @classmethod
    def remove(cls, part: Part, reader: Reader) -> None:
        feed = cls._open[part]
        del feed._readers[reader]
        if not feed._readers:
            del cls._open[part]
            for topic in feed._followed:
                hub.unfollow(topic, feed)

    async def hear(self, message: Message) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self._is_stale = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._load_until_fresh())

    async def _load_until_fresh(self) -> None:
        while self._is_stale and self._readers:
            self._is_stale = False
            with surviving(f"Loading {type(self._part).__name__}"):
                languages = {reader.visitor.language for reader in self._readers}
                self._html, versions = await threads.query(threads.LOADING, self._load, languages)
                if self._readers:
                    self._follow(versions)
                for reader in list(self._readers):
                    await self._tell(reader)
                await asyncio.sleep(self._part.rest_seconds)
                continue
            self._is_stale = True
            await asyncio.sleep(_RETRY_SECONDS)

    def _load(self, languages: set[str]) -> tuple[dict[str, str], dict[str, int]]:
        context = self._part.load()
        html: dict[str, str] = {}
        for language in languages:
            with translation.override(language):
                html[language] = render_to_string(self._part.template, context)
        return html, {topics.of_match(m.code): m.version for m in self._part.matches_in(context)}

    def _follow(self, versions: dict[str, int]) -> None:
        wanted = {*self._part.topics(), *versions}
        for topic in wanted - self._followed:
            hub.follow(topic, self)
        for topic in self._followed - wanted:
            hub.unfollow(topic, self)
        self._followed = wanted
        for topic, version in versions.items():
            self._is_stale |= hub.versions.setdefault(topic, version) > version

    async def _tell(self, reader: Reader) -> None:
        html = self._html.get(reader.visitor.language)
        if html is None:
            self._refresh()
        elif self._readers.get(reader, html) != html:
            self._readers[reader] = html
            await reader.send(html)
