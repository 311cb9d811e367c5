"""`?after=` waits here, before Django's handler gives the request a thread and a connection."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from django.conf import settings
from django.http import HttpRequest

from accounts.players import Viewer
from gameportal.api import answers, tokens, topics
from gameportal.api.models import Bot
from gameportal.config.logs import surviving
from gameportal.core.refusals import TooManyError
from gameportal.core.text import Text, UserError
from gameportal.live import presence, threads
from gameportal.live.hub import Message, hub
from gameportal.live.topics import of_match
from gameportal.matches.table import find, require_open
from gameportal.models import Seat

Application = Callable[[Any, Any, Any], Awaitable[None]]

LONGEST_WAIT_SECONDS = 30
# The key in a request's scope which says that it was not let wait.
_CROWDED = "too_many_waits"
_UNCHANGED = "unchanged"
# A bot is still there between two waits, while it thinks and acts.
_GRACE_SECONDS = 10
_WAITING_PATH = re.compile(r"/api/(?:me|matches/([a-z0-9]{1,16}))/")
_LOOKING = ThreadPoolExecutor(1, "waiting")

_waits: Counter[str | int] = Counter()
_present: dict["Wait", set[presence.Key]] = {}
_expected_until: dict[presence.Key, float] = {}


class Sight(NamedTuple):
    version: int
    seat_ids: list[int]
    agenda: answers.Agenda | None = None


class Unchanged(NamedTuple):
    """What a wait for `me/` read, and heard nothing against. The view need not read it again."""

    bot: Bot
    agenda: answers.Agenda


class Wait:
    """For a change of one match or, with no code, of any that concerns the bot."""

    def __init__(self, code: str | None, after: int, authorization: str | None) -> None:
        self._code, self._after, self._authorization = code, after, authorization
        self._stirred = asyncio.Event()
        self._bot: Bot | None = None
        self._agenda: answers.Agenda | None = None

    @property
    def unchanged(self) -> Unchanged | None:
        if self._bot is None or self._agenda is None or self._stirred.is_set():
            return None
        return Unchanged(self._bot, self._agenda)

    async def hear(self, message: Message) -> None:
        self._stirred.set()

    def player_id(self) -> int | None:
        if self._code and self._authorization is None:
            return None
        self._bot = tokens.bearer_of(self._authorization or "")
        return self._bot.player_id

    def _look(self, player_id: int | None) -> Sight:
        if self._code:
            match = find(self._code)
            if match.school_class_id:
                require_open(self._code, Viewer())
            held = Seat.objects.filter(match=match, player=player_id or 0)
            return Sight(match.version, list(held.values_list("pk", flat=True)))
        agenda = answers.agenda(player_id or 0)
        return Sight(
            answers.version_of(agenda), [seat for _, seat in agenda.values() if seat], agenda
        )

    async def until_changed(self, player_id: int | None) -> None:
        topic = of_match(self._code) if self._code else topics.of_matches(player_id or 0)
        followed = [topic, *([topics.of_token(player_id)] if player_id else [])]
        # Following comes before looking, so that no change falls between them.
        for name in followed:
            hub.follow(name, self)
        try:
            while True:
                self._stirred.clear()
                self._agenda = None
                version, seat_ids, agenda = await threads.query(_LOOKING, self._look, player_id)
                if player_id:
                    seats = ((presence.SEAT, seat) for seat in seat_ids)
                    _present[self] = {(presence.PLAYER, player_id), *seats}
                if (version > self._after) if self._code else (version != self._after):
                    return
                if self._code:
                    hub.note_version(topic, version)
                self._agenda = agenda
                await self._stirred.wait()
                # Raises if the token has been revoked.
                await threads.query(_LOOKING, self.player_id)
        finally:
            for name in followed:
                hub.unfollow(name, self)


def wrap(handler: Application) -> Application:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        if (wait := _wait_in(scope)) is None:
            return await handler(scope, receive, send)
        request = await receive()
        is_whole = request["type"] == "http.request" and not request.get("more_body")
        if is_whole and not await _sit_out(wait, scope, receive):
            return None
        unread = [request]

        async def receive_again() -> Any:
            return unread.pop() if unread else await receive()

        return await handler(scope, receive_again, send)

    return application


def _wait_in(scope: Any) -> Wait | None:
    if scope["method"] != "GET" or not (path := _WAITING_PATH.fullmatch(scope["path"])):
        return None
    after = parse_qs(scope["query_string"].decode("latin-1")).get("after", [""])[-1]
    if not re.fullmatch(r"[0-9]{1,18}", after):
        return None
    header = dict(scope["headers"]).get(b"authorization")
    return Wait(path[1], int(after), None if header is None else header.decode("latin-1"))


async def _sit_out(wait: Wait, scope: Any, receive: Any) -> bool:
    """Returns whether the client is still there to be answered."""
    waiting, leaving = asyncio.create_task(_counted(wait, scope)), asyncio.ensure_future(receive())
    try:
        await asyncio.wait(
            (waiting, leaving), timeout=LONGEST_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        if leaving.done():
            return False
        if not waiting.done():
            scope[_UNCHANGED] = wait.unchanged
        until = time.monotonic() + _GRACE_SECONDS
        _expected_until.update(dict.fromkeys(_present.get(wait, ()), until))
        return True
    finally:
        waiting.cancel()
        leaving.cancel()
        _present.pop(wait, None)


async def _counted(wait: Wait, scope: Any) -> None:
    """A wait is limited as a socket is. Whatever goes wrong here, the view meets and tells."""
    with surviving("Waiting for a change"), suppress(UserError):
        player_id = await threads.query(_LOOKING, wait.player_id)
        limits: dict[str | int, int] = {
            (scope.get("client") or [""])[0]: settings.LIMITS.sockets_per_address
        }
        if player_id:
            limits[player_id] = settings.LIMITS.sockets_per_player
        if any(_waits[key] >= limit for key, limit in limits.items()):
            scope[_CROWDED] = True
            return
        _waits.update(limits.keys())
        try:
            await wait.until_changed(player_id)
        finally:
            for key in limits:
                _waits[key] -= 1
                if not _waits[key]:
                    del _waits[key]


def refuse_if_crowded(request: HttpRequest) -> None:
    if _CROWDED in getattr(request, "scope", ()):
        raise TooManyError("too_many_waits", Text("Too many of your requests are waiting."))


def unchanged(request: HttpRequest) -> Unchanged | None:
    found: Unchanged | None = getattr(request, "scope", {}).get(_UNCHANGED)
    return found


def who_is_here() -> Iterator[presence.Key]:
    """A program has no socket. It is here while it waits, and for a moment after."""
    now = time.monotonic()
    for key in [key for key, until in _expected_until.items() if until < now]:
        del _expected_until[key]
    yield from _expected_until
    for keys in _present.values():
        yield from keys
