from dataclasses import dataclass
from typing import Any

from django.urls import path
from django.utils import timezone

from gameportal.core.clock import epoch_milliseconds
from gameportal.display.frames import holder_of, render_table
from gameportal.live import presence, threads, topics
from gameportal.live.consumers import SIGNED_OUT, Command, PageConsumer
from gameportal.live.fragments import ON_EVERY_TABLE, Context, LiveFragment
from gameportal.live.hub import Message, hub
from gameportal.matches import commands
from gameportal.matches.gate import Actor
from gameportal.matches.table import Table
from gameportal.models import Seat

_NO_SEAT = -1


@dataclass(frozen=True)
class Absences(LiveFragment):
    """For each seat: nothing while it is connected, and otherwise when it was last seen."""

    match_id: int
    template = "match_pages/presence.html"

    def topics(self) -> list[str]:
        return [topics.of_presence(self.match_id)]

    def load(self) -> Context:
        seats = Seat.objects.filter(match=self.match_id).order_by("number")
        return {"away": ",".join(map(_last_seen, seats))}


def _last_seen(seat: Seat) -> str:
    if seat.level or (seat.present_until and seat.present_until > timezone.now()):
        return ""
    return epoch_milliseconds(seat.present_until) if seat.present_until else "0"


class TableConsumer(PageConsumer):
    """A player's or a spectator's table."""

    async def prepare(self, **route: Any) -> None:
        self.code: str = route["code"]
        self.seat: int | None = route.get("seat")
        self._latest: Message = {"version": -1}
        # Followed before reading, so that no change can fall between the two.
        self.follow(topics.of_match(self.code))
        table = await threads.query(threads.CONNECTING, Table.read, self.code)
        if self.seat is not None:
            table.check_holder(self.seat, self.visitor.player_id)
            self.presence.append((presence.SEAT, table.seats[self.seat].pk))
        self._table_fragments = [
            Absences(table.match.pk),
            *filter(None, (make(table.match) for make in ON_EVERY_TABLE)),
        ]
        message = topics.match_message(table)
        await hub.deliver(message)
        await self.hear(message)

    def fragments(self) -> list[LiveFragment]:
        return self._table_fragments

    async def greet(self) -> None:
        packed = self._latest["table"]
        if self.seat is None or holder_of(packed, self.seat) == self.visitor.player_id:
            await self.send(render_table(packed, self.seat, self.visitor.language))
        else:
            await self.cut_off(SIGNED_OUT)

    async def hear(self, message: Message) -> None:
        if message["type"] != "match.changed":
            await super().hear(message)
        elif message["version"] > self._latest["version"]:
            self._latest = message
            if self in self.everyone:
                await self.greet()

    def command_in(self, fields: dict[str, Any]) -> Command | None:
        if not {"action", "ply"} & fields.keys():
            return None
        seat = _NO_SEAT if self.seat is None else self.seat
        return lambda player_id: commands.move(Actor(self.code, seat, player_id), fields)


urlpatterns = [
    path("ws/m/<code:code>/", TableConsumer.as_asgi()),
    path("ws/m/<code:code>/seat/<number:seat>/", TableConsumer.as_asgi()),
]
