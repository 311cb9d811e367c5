"""One socket for each page. It carries HTML to the browser, and pings and commands back."""

import json
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from gameportal.config.logs import OUTAGES, surviving
from gameportal.core.limits import MAX_SOCKET_MESSAGE_BYTES
from gameportal.core.refusals import outage
from gameportal.core.text import UserError
from gameportal.live import presence, threads, topics, visitors
from gameportal.live.fragments import Feed, LiveFragment
from gameportal.live.hub import Message, hub
from gameportal.web import editions, throttle

SIGNED_OUT, OUTDATED, TOO_MANY = 4401, 4426, 4429
_MAX_PINGS, _PING_WINDOW_SECONDS = 30, 10

# Runs in a thread. Raises UserError.
Command = Callable[[], None]


class PageConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Any page. A subclass overrides `prepare`, `fragments`, `begin`, `hear` or `command_in`."""

    # The hub holds the process's one channel, and joins groups on behalf of its sockets.
    channel_layer_alias = None
    # This process's open sockets.
    everyone: ClassVar[set["PageConsumer"]] = set()
    _counts: ClassVar[Counter[str | int | None]] = Counter()

    visitor: visitors.Visitor

    def __init__(self, fragments: Callable[[int | None, str], list[LiveFragment]]) -> None:
        """`fragments` gives those around the page's content, for a player's id and `seated_at`."""
        super().__init__()
        self._of_page = fragments
        self.presence: set[presence.Key] = set()
        # The code of the match whose seat the page shows, if any.
        self.seated_at = ""
        self._followed: set[str] = set()
        self._fragments: list[LiveFragment] = []
        self._pings = (0, 0)

    async def prepare(self, **route: Any) -> None:
        """Before the socket is accepted. A UserError refuses it."""

    async def begin(self) -> None:
        """Once the socket is open."""

    def fragments(self) -> list[LiveFragment]:
        return []

    def command_in(self, fields: dict[str, Any]) -> Command | None:
        """What a JSON message asks for. None makes it a ping."""
        return None

    async def hear(self, message: Message) -> None:
        is_own = message.get("session") in ("", topics.fingerprint(self.visitor.session_key))
        if message["type"] == "signed.out" and is_own:
            await self.cut_off(SIGNED_OUT)

    def follow(self, topic: str) -> None:
        self._followed.add(topic)
        hub.follow(topic, self)

    def unfollow(self, topic: str) -> None:
        if topic in self._followed:
            self._followed.remove(topic)
            hub.unfollow(topic, self)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except OUTAGES:
            # The page will try again.
            await send({"type": "websocket.close"})
        finally:
            self._forget()

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would visit a thread for each message, to close connections we never use."""
        await getattr(self, get_handler_name(message))(message)

    async def send(self, text_data: str) -> None:
        # The browser may have begun to close the socket. `disconnect` is then on its way.
        if self in self.everyone:
            with suppress(Disconnected):
                await super().send(text_data)

    async def connect(self) -> None:
        if not await self._is_admitted():
            await self.close()
            return
        await self.accept()
        if self._is_one_too_many():
            await self.close(TOO_MANY)
        elif self.visitor.edition not in ("", editions.current()):
            await self.close(OUTDATED)
        else:
            await self._join()

    async def _is_admitted(self) -> bool:
        visitor = await threads.query(threads.CONNECTING, visitors.identify, self.scope)
        if visitor is None:
            return False
        self.visitor = visitor
        try:
            await self.prepare(**self.scope["url_route"]["kwargs"])
        except UserError:
            return False
        return True

    async def _join(self) -> None:
        visitor = self.visitor
        self.everyone.add(self)
        self._counts.update((visitor.address, visitor.player_id))
        if visitor.player_id:
            self.presence.add((presence.PLAYER, visitor.player_id))
            self.follow(topics.of_sessions(visitor.player_id))
        await self.begin()
        for fragment in (*self.fragments(), *self._of_page(visitor.player_id, self.seated_at)):
            if self in self.everyone:
                self._fragments.append(fragment)
                await Feed.add(fragment, self)

    def _is_one_too_many(self) -> bool:
        limits, player = settings.LIMITS, self.visitor.player_id
        return self._counts[self.visitor.address] >= limits.sockets_per_address or (
            player is not None and self._counts[player] >= limits.sockets_per_player
        )

    def _forget(self) -> None:
        while self._followed:
            hub.unfollow(self._followed.pop(), self)
        while self._fragments:
            Feed.remove(self._fragments.pop(), self)
        if self in self.everyone:
            self.everyone.remove(self)
            for key in (self.visitor.address, self.visitor.player_id):
                self._counts[key] -= 1
                if not self._counts[key]:
                    del self._counts[key]

    async def cut_off(self, code: int) -> None:
        if self in self.everyone:
            self._forget()
            await self.close(code)

    async def reload_page(self) -> None:
        """For when what it shows has been deleted."""
        await self.cut_off(OUTDATED)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in self.everyone:
            return
        if len(text_data or bytes_data or "") > MAX_SOCKET_MESSAGE_BYTES:
            await self.cut_off(TOO_MANY)
        elif command := self.command_in(_fields_in(text_data or "")):
            await self._obey(command)
        else:
            await self._answer_ping()

    async def _answer_ping(self) -> None:
        """With the time. The page sets its clocks by it, and knows that the line is alive."""
        window = int(time.monotonic() // _PING_WINDOW_SECONDS)
        self._pings = (window, self._pings[1] + 1 if self._pings[0] == window else 1)
        if self._pings[1] > _MAX_PINGS:
            await self.cut_off(TOO_MANY)
        else:
            await self.send(f'<i id="pulse" data-now="{time.time() * 1000:.0f}" hidden></i>')

    async def _obey(self, command: Command) -> None:
        """Success needs no answer, since the change itself arrives."""
        refusal: UserError | None = outage()
        with surviving("A socket's command"):
            refusal = await threads.query(threads.COMMANDS, self._run, command)
        if refusal:
            with translation.override(self.visitor.language):
                context = {
                    "code": refusal.code,
                    "message": refusal.text.render(translation.gettext),
                }
                await self.send(render_to_string("live/refusal.html", context))

    def _run(self, command: Command) -> UserError | None:
        """The session needs no check, since its end closes the socket."""
        visitor = self.visitor
        try:
            throttle.limit_rate(visitor.address, visitor.session_key)
            command()
        except UserError as refusal:
            return refusal
        return None


def _fields_in(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(text), dict):
            return fields
    return {}
