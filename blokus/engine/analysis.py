"""What the engine thinks of a position and of its moves. Any thread may ask.

Effort counts simulations. The same question always gets the same answer.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from blokus import rules
from blokus.engine import mirror, weights
from blokus.engine.chances import chance
from blokus.engine.network import final_value
from blokus.engine.search import Search, Style
from blokus.engine.solver import Solver, UnsolvedError, is_ending
from blokus.rules import Placement, State

USUAL_EFFORT = 20_000
MASTER_STYLE = Style(exploration=0.95, first_play_penalty=0.05, flatness=1.5, greed=0.2)
# The solver gets this many positions for each simulation, which takes about twice as long.
_SOLVER_EFFORT = 50
_MOST_GLANCES = 600
# Each move after the best gets this much of the effort again.
_RUNNER_UP_SHARE = 1 / 3


@dataclass(frozen=True)
class Verdict:
    """All for the side that plays the move."""

    move: Placement
    # Of winning, from 0 to 1. A draw counts half.
    chance: float
    # From -1 to 1. Unlike the chance, it also tells a wide win from a narrow one.
    value: float
    # How play would go on, beginning with the move. A side that cannot move is passed over.
    line: tuple[Placement, ...]
    # The exact final lead in squares, if the ending is solved.
    margin: int | None = None


def best_moves(
    state: State, effort: int = USUAL_EFFORT, count: int = 3, only: Sequence[Placement] = ()
) -> list[Verdict]:
    """The best first. Of moves that mirror each other, only one is given."""
    moves = list(only or mirror.without_twins(state, rules.legal(state)))
    if moves and is_ending(state):
        with suppress(UnsolvedError):
            return _solved(state, moves, Solver(_SOLVER_EFFORT * effort), count)
    return _searched(state, moves, effort, count)


def _solved(state: State, moves: list[Placement], solver: Solver, count: int) -> list[Verdict]:
    found: list[Verdict] = []
    # The solver's own choice goes first, so that few others need more than a refutation.
    if len(moves) > count:
        favourite = solver.best(state).move
        moves.sort(key=lambda move: move != favourite)
    for move in moves:
        if len(found) == count and not solver.reaches(state, move, (found[-1].margin or 0) + 1):
            continue
        margin, line = solver.play_out(state, move)
        result = 0.5 if margin == 0 else float(margin > 0)
        found.append(Verdict(move, result, final_value(margin), tuple(line), margin))
        found = _best_first(found)[:count]
    return found


def _searched(state: State, moves: list[Placement], effort: int, count: int) -> list[Verdict]:
    """A search spends little on moves that it will not play, so each place has its own."""
    efforts = [effort, *[round(effort * _RUNNER_UP_SHARE)] * (count - 1)][: len(moves)]
    # With room to spare, for a search that filled the graph would leave none for the next.
    search = Search(weights.read(), nodes=2 * sum(efforts), style=MASTER_STYLE)
    glances, found = min(_MOST_GLANCES, 32 + effort // 50), []
    for simulations in efforts:
        search.begin(state, np.random.default_rng(0), only=moves, glances=glances)
        search.run(simulations)
        line, value = search.line(search.favourite), float(search.values[search.favourite])
        found.append(Verdict(line[0], chance(value, len(state.placed)), value, tuple(line)))
        moves.remove(line[0])
    return _best_first(found)


def _best_first(verdicts: list[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: -verdict.value)
