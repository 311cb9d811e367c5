"""The computer's moves and hints. It thinks outside any transaction."""

import time
from datetime import datetime, timedelta
from random import Random
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from gameportal.core.refusals import ConflictError, ForbiddenError
from gameportal.core.strength import level_for_a_move
from gameportal.core.text import Text
from gameportal.games import GAMES, Game
from gameportal.matches import fair_play, policies, turns
from gameportal.matches.changes import changing
from gameportal.matches.gate import Actor, require_playing, seated
from gameportal.matches.table import Table
from gameportal.models import Match, Seat

# A thought that has not ended by then is taken to have died with its worker.
_LEASE = timedelta(seconds=5)
_LONGEST_LEASE = timedelta(minutes=5)
_WITHHELD_WAIT = timedelta(seconds=5)
_LOOKED_AT = 1000
_SECONDS_BETWEEN_LOOKS = 0.1


def ask_for_hint(actor: Actor) -> None:
    with seated(actor) as table:
        require_playing(table)
        if not policies.allows_hints(table.match):
            raise ForbiddenError("no_help", Text("Hints are only for games against the computer."))
        if table.match.to_move != actor.seat:
            raise ConflictError("not_your_turn", Text("It is not your turn."))
        view = table.game.rules.view(table.state, actor.seat)
        fair_play.check(table.game, view, fair_play.Asker(actor.player_id))
        table.match.hint_is_shown = bool(table.match.hint)
        table.match.wants_hint = not table.match.hint


class Thought(NamedTuple):
    code: str
    think_at: datetime
    attempts: int
    is_slow: bool


def due_thoughts(games: list[str]) -> list[tuple[int, Thought]]:
    """Each with the player whose share of the worker it uses, those that waited longest first."""
    due = Match.objects.filter(think_at__lte=timezone.now(), game__in=games)
    due = due.order_by("think_at", "pk")
    # Most looks find nothing, and this query is the cheaper.
    if not due.exists():
        return []
    mover = Seat.objects.filter(match=OuterRef("pk"), number=OuterRef("to_move"))
    rows: Any = due.annotate(level=Subquery(mover.values("level")))
    columns = "creator", "game", "level", "code", "think_at", "think_attempts"
    return [
        (player or 0, Thought(code, think_at, attempts, _is_slow(GAMES[game], level)))
        for player, game, level, code, think_at, attempts in rows.values_list(*columns)[:_LOOKED_AT]
    ]


def _is_slow(game: Game[Any], level: float | None) -> bool:
    return game.is_slow(level or game.hint_level)


def lease(thought: Thought) -> bool:
    """False if another worker was first. A match that keeps failing waits ever longer."""
    length = min(_LEASE * 2 ** min(max(thought.attempts - 1, 0), 10), _LONGEST_LEASE)
    unclaimed = Match.objects.filter(code=thought.code, think_at=thought.think_at)
    until = timezone.now() + length
    return bool(unclaimed.update(think_at=until, think_attempts=thought.attempts + 1))


class _Wanted:
    """Whether the match is still as it was, which a takeback or a resignation ends."""

    def __init__(self, match: Match) -> None:
        self._unchanged = Match.objects.filter(pk=match.pk, version=match.version)
        self._answer, self._asked_at = True, time.monotonic()

    def __call__(self) -> bool:
        if self._answer and time.monotonic() > self._asked_at + _SECONDS_BETWEEN_LOOKS:
            self._answer, self._asked_at = self._unchanged.exists(), time.monotonic()
        return self._answer


def advance(code: str) -> None:
    """Safe to run twice: an answer to a position that no longer stands is thrown away."""
    seen = Table.read(code)
    game, seat = seen.game, seen.match.to_move
    if seat is None or not (seen.computer_is_to_move or seen.match.wants_hint):
        return
    level = level_for_a_move(seen.seats[seat].level or game.hint_level, rng := Random())
    view, asker = game.rules.view(seen.state, seat), fair_play.Asker(seen.match.creator_id)
    try:
        action = fair_play.ask(
            game,
            view,
            asker,
            lambda view: game.choose_on_site(view, level, rng, _Wanted(seen.match)),
        )
    except fair_play.RunningError as refusal:
        _withhold(seen, refusal.players)
        return
    with changing(code) as table:
        if table.match.version != seen.match.version:
            return
        if table.computer_is_to_move:
            turns.play(table, action)
        else:
            table.match.hint, table.match.wants_hint = game.rules.notate(action), False


def _withhold(seen: Table, players: str) -> None:
    """A hint is dropped. A move waits until the running match has moved on."""
    with changing(seen.match.code) as table:
        if table.match.version != seen.match.version:
            return
        table.match.wants_hint = False
        table.match.withheld_for = players if table.computer_is_to_move else ""
    waiting = Match.objects.filter(pk=seen.match.pk, version=table.match.version).exclude(
        think_at=None
    )
    waiting.update(think_at=timezone.now() + _WITHHELD_WAIT, think_attempts=0)
