import asyncio
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import mark_safe

from gameportal.config.logs import surviving
from gameportal.core.clock import epoch_milliseconds
from gameportal.core.refusals import NotFoundError
from gameportal.live import threads, topics
from gameportal.live.consumers import PageConsumer
from gameportal.live.fragments import LiveFragment
from gameportal.live.hub import Message, hub
from gameportal.matches import clocks
from gameportal.matches.table import Table
from gameportal.models import Match
from gameportal.tournaments import changes
from gameportal.tournaments.fragments import Place, Progress, Rounds, Standings
from gameportal.tournaments.models import POINTS, Pairing, Stage, Tournament
from gameportal.tournaments.sheet import Sheet


class TournamentConsumer(PageConsumer):
    kinds: tuple[Any, ...] = Place, Progress, Standings, Rounds

    async def prepare(self, **route: Any) -> None:
        among = Tournament.objects.open_to(self.visitor.viewer)
        self.tournament = await threads.query(
            threads.CONNECTING, changes.find, route["code"], among
        )

    def fragments(self) -> list[LiveFragment]:
        return [kind(self.tournament.pk, self.tournament.code) for kind in self.kinds]


class Board(NamedTuple):
    code: str
    first: str
    second: str
    verdict: str


def _verdict(pairing: Pairing) -> str:
    points = POINTS.get(pairing.result, (0, 0))
    if 1 in points:
        winner = (pairing.first, pairing.second)[points.index(1)]
        return translation.gettext("%(name)s wins") % {"name": winner}
    return translation.gettext("Draw") if any(points) else str(pairing.get_result_display())


def _clock(match: Match, seat: int, *, is_running: bool) -> dict[str, str]:
    minutes, seconds = divmod(match.time_left[seat] // 1000, 60)
    until = epoch_milliseconds(match.due_at) if is_running and match.due_at else ""
    return {"clock": f"{minutes}:{seconds:02}", "until": until}


class ProjectorConsumer(TournamentConsumer):
    """Follows each match of the round, so a move redraws one board and makes no query."""

    kinds = Progress, Standings

    async def begin(self) -> None:
        self._boards: dict[str, Board] = {}
        self._tables: dict[str, Table] = {}
        self._is_stale = False
        self._loading: asyncio.Task[None] | None = None
        self.follow(changes.topic(self.tournament.pk))
        self._reload()

    async def hear(self, message: Message) -> None:
        if message["type"] == "topic.changed":
            self._reload()
        elif message["type"] != "match.changed":
            await super().hear(message)
        elif self._keep(message["table"]) and message["topic"] in self._boards:
            await self._show("tournaments/board.html", self._drawn(message["topic"]))

    def _keep(self, table: Table) -> bool:
        name = topics.of_match(table.match.code)
        known = self._tables.get(name)
        if is_newer := known is None or known.match.version < table.match.version:
            self._tables[name] = table
        return is_newer

    def _reload(self) -> None:
        self._is_stale = True
        if self._loading is None or self._loading.done():
            self._loading = asyncio.create_task(self._load_until_fresh())

    async def _load_until_fresh(self) -> None:
        while self._is_stale and self in self.everyone:
            self._is_stale = False
            with surviving("Loading a projector's boards"):
                try:
                    await self._load()
                except NotFoundError:
                    await self.reload_page()
                await asyncio.sleep(0.5)
                continue
            self._is_stale = True
            await asyncio.sleep(1)

    async def _load(self) -> None:
        boards = await threads.query(threads.LOADING, self._read_boards)
        if self not in self.everyone:
            return
        old, fresh = self._boards, boards.keys() - self._tables.keys()
        for name in self._tables.keys() - boards.keys():
            self.unfollow(name)
            del self._tables[name]
        # Followed before reading, so that no move can fall between the two.
        for name in fresh:
            self.follow(name)
        codes = [boards[name].code for name in fresh]
        for table in await threads.query(threads.LOADING, lambda: [*map(Table.read, codes)]):
            self._keep(table)
            if self in self.everyone:
                hub.note_version(topics.of_match(table.match.code), table.match.version)
        self._boards = boards
        if not old or old.keys() != boards.keys():
            await self._show("tournaments/boards.html", {"boards": [*map(self._drawn, boards)]})
            return
        for name in boards:
            if boards[name] != old[name]:
                await self._show("tournaments/board.html", self._drawn(name))

    def _read_boards(self) -> dict[str, Board]:
        sheet = Sheet.of(changes.find(self.tournament.code))
        shown = sheet.boards if sheet.tournament.stage != Stage.OVER else []
        with translation.override(self.visitor.language):
            return {
                topics.of_match(code): Board(code, str(row.first), str(row.second), _verdict(row))
                for row in shown
                if (code := vars(row)["match_code"])
            }

    def _drawn(self, name: str) -> dict[str, Any]:
        table = self._tables[name]
        game, view = table.game, table.game.rules.view(table.state, None)
        board, match, running = self._boards[name], table.match, clocks.running(table)
        points = game.points(view) or ("", "")
        sides = [
            {"number": seat, "name": player, "points": points[seat]}
            | (_clock(match, seat, is_running=seat == running) if match.is_live else {})
            for seat, player in enumerate((board.first, board.second))
        ]
        return {
            "board": board,
            "match": match,
            "picture": mark_safe(game.picture(view)),
            "sides": sides,
        }

    async def _show(self, template: str, context: dict[str, Any]) -> None:
        with translation.override(self.visitor.language):
            html = render_to_string(template, context)
        await self.send(html)
