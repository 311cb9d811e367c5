"""One socket per page. Actions go by POST, so a socket only carries HTML to the browser."""

import time
from collections import Counter
from contextlib import suppress
from typing import Any, ClassVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from gameportal.core.limits import MAX_SOCKET_MESSAGE_BYTES
from gameportal.core.text import UserError
from gameportal.display.tables import render_table
from gameportal.live import threads
from gameportal.live.publishing import change_message, fingerprint, match_group, player_group
from gameportal.live.visitors import Visitor, identify
from gameportal.logs import OUTAGES, surviving
from gameportal.matches.table import Table

SIGNED_OUT, TOO_MANY = 4401, 4429
_MAX_PINGS, _PING_WINDOW_SECONDS = 30, 10


class PageConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Any page: it shows challenges, and counts its visitor as online."""

    # This process's open sockets, for the watcher.
    everyone: ClassVar[set["PageConsumer"]] = set()
    _counts: ClassVar[Counter[str | int | None]] = Counter()

    visitor: Visitor

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[str, str] = {}
        self._joined: list[str] = []
        self._pings = (0, 0)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except OUTAGES:
            # Redis is away. The page will try again.
            await send({"type": "websocket.close"})
        finally:
            self._forget()
            for group in self._joined:
                with surviving("Leaving a group"):
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would visit a thread for each message, to close connections we never use."""
        await getattr(self, get_handler_name(message))(message)

    async def send(self, text_data: str) -> None:
        # The browser may have begun to close the socket. `disconnect` is then on its way.
        with suppress(Disconnected):
            await super().send(text_data)

    async def connect(self) -> None:
        visitor = await threads.query(threads.CONNECTING, identify, self.scope)
        if visitor is None:
            await self.close()
            return
        self.visitor = visitor
        if self._is_one_too_many():
            await self.accept()
            await self.close(TOO_MANY)
            return
        if visitor.player_id:
            await self.join(player_group(visitor.player_id))
        await self.begin()

    async def begin(self) -> None:
        await self.accept()
        self.everyone.add(self)
        self._counts.update((self.visitor.address, self.visitor.player_id))

    def _is_one_too_many(self) -> bool:
        limits, player = settings.LIMITS, self.visitor.player_id
        return self._counts[self.visitor.address] >= limits.sockets_per_address or (
            player is not None and self._counts[player] >= limits.sockets_per_player
        )

    def _forget(self) -> None:
        if self in self.everyone:
            self.everyone.remove(self)
            for key in (self.visitor.address, self.visitor.player_id):
                self._counts[key] -= 1
                if not self._counts[key]:
                    del self._counts[key]

    async def join(self, group: str) -> None:
        self._joined.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Answers with the time. The page sets its clocks by it, and knows the line is alive."""
        window = int(time.monotonic() // _PING_WINDOW_SECONDS)
        self._pings = (window, self._pings[1] + 1 if self._pings[0] == window else 1)
        if (
            self._pings[1] > _MAX_PINGS
            or len(text_data or bytes_data or "") > MAX_SOCKET_MESSAGE_BYTES
        ):
            await self.cut_off(TOO_MANY)
        elif self in self.everyone:
            await self.send(f'<i id="pulse" data-now="{time.time() * 1000:.0f}" hidden></i>')

    async def show(self, part: str, html: str, *, unless_first: bool = False) -> None:
        """Sends a part of the page if it differs from what was last sent."""
        shown = self._shown.get(part, html if unless_first else None)
        self._shown[part] = html
        if shown != html and self in self.everyone:
            await self.send(html)

    async def signed_out(self, message: dict[str, Any]) -> None:
        if message["session"] in ("", fingerprint(self.visitor.session_key)):
            await self.cut_off(SIGNED_OUT)

    async def cut_off(self, code: int) -> None:
        if self in self.everyone:
            self._forget()
            await self.close(code)


class LobbyConsumer(PageConsumer):
    """The watcher sends it the lobby's lists."""


class TableConsumer(PageConsumer):
    """A player's or a spectator's table."""

    async def begin(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        self.code: str = route["code"]
        self.seat: int | None = route.get("seat")
        self.version = -1
        # Joined before reading, so that no change can fall between the two.
        await self.join(match_group(self.code))
        try:
            table = await threads.query(threads.CONNECTING, Table.read, self.code)
            if self.seat is not None:
                table.check_holder(self.seat, self.visitor.player_id)
        except UserError:
            await self.close()
            return
        self.match_id: int = table.match.pk
        self.seat_id = None if self.seat is None else table.seats[self.seat].pk
        await super().begin()
        await self.match_changed(change_message(table))

    async def match_changed(self, message: dict[str, Any]) -> None:
        if self in self.everyone and message["version"] > self.version:
            self.version = message["version"]
            await self.send(render_table(message["table"], self.seat, self.visitor.language))
