"""The engine's answers about positions. A page asks, the worker answers, and both share a row."""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest

from blokus import rules
from blokus.jobs import deepen
from blokus.models import Evaluation
from blokus.rules import Placement, State
from gameportal.games import GAMES
from gameportal.learning import opinions
from gameportal.matches import fair_play

_LONGEST_LINE = 5


class Verdict(NamedTuple):
    """As `engine.analysis.Verdict`, which a page cannot import."""

    chance: float
    margin: int | None
    line: list[Placement]


class Answer(NamedTuple):
    # The best first. There is none until the worker has had a first look.
    verdicts: list[Verdict]
    is_final: bool


def ask(request: HttpRequest, asker: fair_play.Asker, state: State) -> Answer:
    """For the best moves. Ask again until it is final. Raises RunningError."""
    fair_play.check(GAMES["blokus"], state, asker)
    key = opinions.digest(state.covered, state.used, state.turn)
    stored = Evaluation.objects.filter(pk=key).first() or Evaluation()
    if not stored.is_final:
        opinions.queue(request, deepen, key, rules.dump(state))
    verdicts = [
        Verdict(chance, margin, _allowed_part(asker, state, line))
        for chance, margin, line in stored.verdicts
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
