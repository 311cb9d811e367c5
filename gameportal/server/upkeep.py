"""What a web process does regularly, for all its sockets at once and for no feature."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from gameportal.api import long_polls
from gameportal.config.logs import surviving
from gameportal.live import presence, topics, visitors
from gameportal.live.consumers import SIGNED_OUT, PageConsumer
from gameportal.live.hub import hub
from gameportal.live.threads import HEART, UPKEEP, query
from gameportal.matches import uptime
from gameportal.server import set_back

# Without Redis, the repair is how the worker's news arrives.
_REPAIR_SECONDS, _RELAYED_REPAIR_SECONDS = 0.2, 2
# PostgreSQL can commit a lower id after a higher one, so the repair looks back this far.
_LOOK_BACK_SECONDS = 15
# Long enough for the next page to connect.
_LINGER_SECONDS = 2


class Upkeep:
    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []
        self._first_beat = asyncio.Event()
        self._register = presence.Register()
        self._last_seen: dict[presence.Key, float] = {}
        # All the news up to this id has been heard.
        self._settled: int | None = None
        self._repaired_at = 0.0

    async def started(self) -> None:
        """Returns once any downtime has been given back to the clocks."""
        if not self._tasks:
            hub.run_on(asyncio.get_running_loop())
            chores = (
                (self.beat, uptime.BEAT_SECONDS),
                (self.give_time_back, 0.25),
                (self.repair, _REPAIR_SECONDS),
                (self.register_presence, 0.5),
                (self.end_sessions, 3),
            )
            self._tasks = [asyncio.create_task(_repeat(*chore)) for chore in chores]
        await self._first_beat.wait()

    async def beat(self) -> None:
        try:
            if self._settled is None:
                self._settled = await query(UPKEEP, topics.last_news)
            await query(HEART, uptime.beat, set_back.follow)
        finally:
            self._first_beat.set()

    async def give_time_back(self) -> None:
        await query(UPKEEP, uptime.give_back)

    async def repair(self) -> None:
        """Finds, in one query, every change that no message brought."""
        now, is_relayed = time.monotonic(), hub.relay and hub.relay.is_well
        if self._settled is None or (
            is_relayed and now < self._repaired_at + _RELAYED_REPAIR_SECONDS
        ):
            return
        for message in await query(
            UPKEEP, topics.missed, self._settled, set(hub.heard), hub.versions()
        ):
            await hub.deliver(message)
        self._repaired_at = now
        for number in [n for n, at in hub.heard.items() if at < now - _LOOK_BACK_SECONDS]:
            self._settled = max(self._settled, number)
            del hub.heard[number]

    async def register_presence(self) -> None:
        now = time.monotonic()
        lingering = {k: at for k, at in self._last_seen.items() if at > now - _LINGER_SECONDS}
        here = [key for socket in PageConsumer.everyone for key in socket.presence]
        here += long_polls.who_is_here()
        self._last_seen = lingering | dict.fromkeys(here, now)
        await query(UPKEEP, self._register.update, set(self._last_seen))

    async def end_sessions(self) -> None:
        """Catches what no message announces, such as an expiry or a change by hand."""
        if sockets := [socket for socket in PageConsumer.everyone if socket.visitor.player_id]:
            ended = await query(UPKEEP, visitors.signed_out, {s.visitor for s in sockets})
            for socket in sockets:
                if socket.visitor in ended:
                    await socket.cut_off(SIGNED_OUT)


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        with surviving(f"The upkeep's {chore.__name__}"):
            await chore()
        await asyncio.sleep(seconds)
