"""One task per web process that looks in the database on behalf of all its sockets."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import TypeVar

from django.conf import settings

from accounts.models import Player
from gameportal.display import listings
from gameportal.live import presence, visitors
from gameportal.live.consumers import SIGNED_OUT, LobbyConsumer, PageConsumer, TableConsumer
from gameportal.live.publishing import change_message, publish_on
from gameportal.live.threads import WATCHING, query
from gameportal.logs import surviving
from gameportal.matches import uptime
from gameportal.matches.table import Table
from gameportal.models import Match, Seat

Consumer = TypeVar("Consumer", bound=PageConsumer)


def _sockets(kind: type[Consumer]) -> list[Consumer]:
    return [socket for socket in PageConsumer.everyone if isinstance(socket, kind)]


class Watcher:
    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []
        self._first_beat = asyncio.Event()
        self._seats = presence.Marks(Seat, "present_until")
        self._accounts = presence.Marks(Player, "online_until")

    async def started(self) -> None:
        """Returns once any downtime has been given back to the clocks."""
        if not self._tasks:
            publish_on(asyncio.get_running_loop())
            chores = (
                (self.beat, uptime.BEAT_SECONDS),
                # Without Redis, this is how the worker's moves arrive.
                (self.repair_tables, 2 if settings.REDIS_URL else 0.2),
                (self.track_presence, 1),
                (self.refresh_lobbies, 1),
                (self.show_challenges, 1),
                (self.end_sessions, 3),
            )
            self._tasks = [asyncio.create_task(_repeat(*chore)) for chore in chores]
        await self._first_beat.wait()

    async def beat(self) -> None:
        try:
            await query(WATCHING, uptime.beat)
        finally:
            self._first_beat.set()

    async def repair_tables(self) -> None:
        """Brings up to date any socket that missed a message."""
        by_match = defaultdict(list)
        for socket in _sockets(TableConsumer):
            by_match[socket.match_id].append(socket)
        shown = {pk: min(socket.version for socket in group) for pk, group in by_match.items()}
        for table in await query(WATCHING, _newer_than, shown) if shown else ():
            message = change_message(table)
            for socket in by_match[table.match.pk]:
                await socket.match_changed(message)

    async def track_presence(self) -> None:
        tables, everyone = _sockets(TableConsumer), [s.visitor for s in PageConsumer.everyone]
        accounts = {v.player_id for v in everyone if v.player_id and v.has_account}
        await query(WATCHING, self._accounts.update, accounts)
        await query(WATCHING, self._seats.update, {s.seat_id for s in tables if s.seat_id})
        away = await query(WATCHING, presence.absences, {s.match_id for s in tables})
        for socket in tables:
            first, second = (away.get((socket.match_id, seat), "") for seat in (0, 1))
            html = f'<i id="presence" data-away="{first},{second}" hidden></i>'
            await socket.show("presence", html, unless_first=first == second == "")

    async def refresh_lobbies(self) -> None:
        if not (sockets := _sockets(LobbyConsumer)):
            return
        lobby = await query(WATCHING, listings.lobby)
        own = await query(WATCHING, listings.own_matches, {s.visitor.player_id for s in sockets})
        for socket in sockets:
            player, language = socket.visitor.player_id, socket.visitor.language
            await socket.show("lobby", listings.render("lobby", lobby, language))
            await socket.show("own", listings.render("own", own.get(player, ()), language))

    async def show_challenges(self) -> None:
        sockets = [socket for socket in PageConsumer.everyone if socket.visitor.has_account]
        if not sockets:
            return
        received = await query(WATCHING, listings.challenges)
        for socket in sockets:
            rows = received.get(socket.visitor.player_id, ())
            html = listings.render("challenges", rows, socket.visitor.language)
            await socket.show("challenges", html)

    async def end_sessions(self) -> None:
        """Catches what no message announced: an expiry, a new password, a deleted account."""
        sockets = [socket for socket in PageConsumer.everyone if socket.visitor.player_id]
        ended = await query(WATCHING, visitors.signed_out, {s.visitor for s in sockets})
        for socket in sockets:
            if socket.visitor in ended:
                await socket.cut_off(SIGNED_OUT)


def _newer_than(shown: dict[int, int]) -> list[Table]:
    stored = Match.objects.filter(pk__in=shown).values_list("pk", "code", "version")
    return [Table.read(code) for pk, code, version in stored if version > shown[pk]]


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        with surviving(f"The watcher's {chore.__name__}"):
            await chore()
        await asyncio.sleep(seconds)
