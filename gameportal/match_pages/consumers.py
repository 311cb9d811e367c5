from typing import Any

from accounts.models import Player
from gameportal.display.frames import render_table
from gameportal.live import presence, threads, topics
from gameportal.live.consumers import SIGNED_OUT, Command, PageConsumer
from gameportal.live.fragments import LiveFragment
from gameportal.live.hub import Message, hub
from gameportal.match_pages.fragments import Absences, Delay, InvitedBot
from gameportal.matches import commands
from gameportal.matches.gate import Actor
from gameportal.matches.table import Table, require_open
from gameportal.models import Status
from gameportal.notices import arrivals
from gameportal.phrases.fragments import Said, are_offered

_NO_SEAT = -1


class TableConsumer(PageConsumer):
    """A player's or a spectator's table."""

    async def prepare(self, **route: Any) -> None:
        self.code: str = route["code"]
        self.seat: int | None = route.get("seat")
        self._latest: Message = {"version": -1}
        # Followed before reading, so that no change can fall between the two.
        self.follow(topics.of_match(self.code))
        table = await threads.query(threads.CONNECTING, Table.read, self.code)
        if table.match.school_class_id or self.visitor.viewer.school_class:
            await threads.query(threads.CONNECTING, require_open, self.code, self.visitor.viewer)
        if self.seat is not None:
            table.check_holder(self.seat, self.visitor.player_id)
            self.seated_at, self._seat_id = self.code, table.seats[self.seat].pk
            self.presence |= {(presence.SEAT, self._seat_id), (presence.LOOKING, self._seat_id)}
        self._table_fragments: list[LiveFragment] = [Absences(table.match.pk)]
        if table.match.against_computer:
            self._table_fragments.append(Delay(table.match.game))
        if table.match.status == Status.WAITING and (invited := table.match.invited_id):
            bots = Player.objects.filter(pk=invited, is_bot=True)
            if await threads.query(threads.CONNECTING, bots.exists):
                self._table_fragments.append(InvitedBot(invited))
        if are_offered(table.match):
            self._table_fragments.append(Said(table.match.pk))
        # So that a crowd which arrives together shares one render.
        message = topics.match_message(Table.unpack(table.pack()))
        await hub.deliver(message)
        await self.hear(message)

    def fragments(self) -> list[LiveFragment]:
        return self._table_fragments

    async def begin(self) -> None:
        await self._send_frame()

    async def _send_frame(self) -> None:
        table = self._latest["table"]
        if self.seat is None or table.seats[self.seat].player_id == self.visitor.player_id:
            await self.send(render_table(table, self.seat, self.visitor.language))
        else:
            await self.cut_off(SIGNED_OUT)

    async def hear(self, message: Message) -> None:
        if message["type"] != "match.changed":
            await super().hear(message)
        elif message["version"] > self._latest["version"]:
            self._latest = message
            if self in self.everyone:
                await self._send_frame()

    def command_in(self, fields: dict[str, Any]) -> Command | None:
        if not {"action", "ply"} & fields.keys():
            is_told = self.seated_at and isinstance(fields.get("looking"), bool)
            return self._look(is_looking=fields["looking"]) if is_told else None
        seat = _NO_SEAT if self.seat is None else self.seat
        actor = Actor(self.code, seat, self.visitor.player_id, self._latest["table"])
        return lambda: commands.move(actor, fields)

    def _look(self, *, is_looking: bool) -> Command | None:
        """The page was hidden, or is on show again."""
        if not is_looking:
            self.presence.discard((presence.LOOKING, self._seat_id))
            return None
        self.presence.add((presence.LOOKING, self._seat_id))
        return lambda: arrivals.see(self.visitor.player_id, self._latest["table"].match)
