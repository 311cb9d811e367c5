"""The engine's answers about positions. A page asks, the worker answers, and both share a row."""

import hashlib
from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest

from blokus import rules
from blokus.jobs import deepen
from blokus.models import Evaluation
from blokus.rules import Placement, State
from gameportal.games import GAMES
from gameportal.jobs.models import Job
from gameportal.matches import fair_play
from gameportal.web import throttle

_LONGEST_LINE = 5


class Verdict(NamedTuple):
    """As `engine.analysis.Verdict`, which a page cannot import."""

    chance: float
    value: float
    margin: int | None
    line: list[Placement]


class Answer(NamedTuple):
    # The best first. There is none until the worker has had a first look.
    verdicts: list[Verdict]
    is_final: bool


def ask(
    request: HttpRequest, asker: fair_play.Asker, state: State, move: Placement | None = None
) -> Answer:
    """About the best moves, or about one. Ask again until it is final. Raises RunningError."""
    fair_play.check(GAMES["blokus"], state, asker)
    action = rules.notate(move) if move else ""
    key = _digest(state.covered, state.used, state.turn, action)
    stored = Evaluation.objects.filter(pk=key).first() or Evaluation()
    if not stored.is_final:
        _queue(request, asker.player_id, key, state, action)
    verdicts = [
        Verdict(chance, value, margin, _allowed_part(asker, state, line))
        for chance, value, margin, line in stored.verdicts
    ]
    return Answer(verdicts, stored.is_final)


def _allowed_part(asker: fair_play.Asker, state: State, line: list[str]) -> list[Placement]:
    """A line may run into a running match, and would go on with the move to play in it."""
    allowed: list[Placement] = []
    with suppress(fair_play.RunningError):
        for move in map(rules.parse, line[:_LONGEST_LINE]):
            if allowed:
                state = rules.apply(state, allowed[-1])
                fair_play.check(GAMES["blokus"], state, asker)
            allowed.append(move)
    return allowed


def _queue(request: HttpRequest, player: int | None, key: str, state: State, action: str) -> None:
    """In place of the visitor's last question, whose position they have left."""
    visitor = _digest(player or throttle.address_of(request))
    own, name = Job.objects.filter(name=deepen.name, key__startswith=visitor), visitor + key
    if not own.filter(key=name).exists():
        throttle.limit_hourly(request, "analyses")
        own.delete()
        deepen.add(key, rules.dump(state), action, player_id=player, key=name)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
