"""Chooses and judges moves. Every function here may be called from any thread."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from blokus import rules
from blokus.engine import mirror, weights
from blokus.engine.levels import LEVELS, LONGEST_THOUGHT_SECONDS, Level
from blokus.engine.network import final_value
from blokus.engine.search import Search
from blokus.engine.solver import solve
from blokus.rules import Placement, State
from blokus.rules.board import START_CELLS, mask_of

Clock = Callable[[], float]

_SIMULATIONS_PER_LOOK = 250
# With more moves than this between the two sides, the solver hardly ever finishes.
_SOLVABLE_MOVES = 110
_SOLVER_EFFORT_PER_SECOND = 300_000
_NODES_PER_SECOND, _MOST_NODES = 3_000_000, 60_000_000
# In the opening, any well searched move this close to the best may be played.
_VARIED_PLIES, _VARIED_MARGIN = 4, 0.02
_ANALYSIS_SIMULATIONS = 30_000


@dataclass(frozen=True)
class Analysis:
    best: Placement | None
    # From -1 (orange wins by a wide margin) to 1 (violet does).
    value: float


def warm_up() -> None:
    """Compiles the kernels, or loads them from the cache."""
    state = rules.start({})
    choose_move(state, 5, Random(0))
    solve(state, weights.read(), 0)
    final_value(0)


def choose_move(
    state: State, level: int, rng: Random, *, only: Sequence[Placement] = (), threads: int = 1
) -> Placement:
    return _choose(
        state, LEVELS[level], LONGEST_THOUGHT_SECONDS, time.monotonic, rng, only, threads
    )


def think(
    state: State, seconds: float, rng: Random, *, only: Sequence[Placement] = (), threads: int = 1
) -> Placement:
    """The best move found in that much processor time per thread."""
    effort = round(seconds * _SOLVER_EFFORT_PER_SECOND)
    glances = min(LEVELS[8].glances, 64 + round(seconds * 2000))
    nodes = min(LEVELS[8].nodes + round(seconds * threads * _NODES_PER_SECOND), _MOST_NODES)
    level = replace(
        LEVELS[8], simulations=2**30, glances=glances, solver_effort=effort, nodes=nodes
    )
    return _choose(state, level, seconds, lambda: time.process_time() / threads, rng, only, threads)


def analyse(state: State) -> Analysis:
    if state.turn is None:
        violet_left, orange_left = rules.scores(state)
        return Analysis(None, final_value(orange_left - violet_left))
    search = Search(weights.read(), nodes=LEVELS[8].nodes)
    search.begin(state, np.random.default_rng(0), glances=LEVELS[8].glances)
    search.run(_ANALYSIS_SIMULATIONS)
    value = float(search.values[search.favourite])
    return Analysis(search.placement(search.favourite), -value if state.turn else value)


def _choose(
    state: State,
    level: Level,
    seconds: float,
    clock: Clock,
    rng: Random,
    only: Sequence[Placement],
    threads: int,
) -> Placement:
    deadline = clock() + seconds
    moves = _considered(state, only or rules.legal(state), level, rng)
    if len(moves) == 1:
        return moves[0]
    if level.solver_effort and _is_ending(state):
        solution = solve(state, weights.read(), level.solver_effort)
        if solution and solution.move in moves:
            return solution.move
    search = Search(weights.read(), nodes=level.nodes, threads=threads)
    noise = np.random.default_rng(rng.getrandbits(64))
    search.begin(state, noise, only=moves, glances=level.glances, noise=level.noise)
    if not level.simulations:
        return search.placement(0)
    _run(search, level.simulations, _SIMULATIONS_PER_LOOK * threads**4, deadline, clock)
    choice = search.favourite
    if len(state.placed) < _VARIED_PLIES:
        close = search.values >= search.values[choice] - _VARIED_MARGIN
        choice = rng.choice(
            np.flatnonzero(close & (5 * search.visits >= search.visits[choice])).tolist()
        )
    return search.placement(choice)


def _considered(
    state: State, moves: Sequence[Placement], level: Level, rng: Random
) -> list[Placement]:
    if not state.placed:
        # The two start points are alike, so searching both would halve the depth.
        start = mask_of([rng.choice(START_CELLS)])
        moves = [move for move in moves if move.mask & start] or moves
    moves = mirror.escapes(state, moves) or moves
    pieces = sorted({move.piece for move in moves})
    noticed = set(rng.sample(pieces, min(level.pieces_noticed, len(pieces))))
    return [move for move in moves if move.piece in noticed]


def _is_ending(state: State) -> bool:
    moves = sum(origins.bit_count() for seat in (0, 1) for _, origins in state.fits(seat))
    return moves <= _SOLVABLE_MOVES


def _run(search: Search, simulations: int, step: int, deadline: float, clock: Clock) -> None:
    """Stops early once no other move can overtake the favourite."""
    began, done = clock(), 0
    while search.run(min(step, simulations - done)):
        done += step
        now = clock()
        left = min(simulations - done, done * (deadline - now) / max(now - began, 1e-6))
        second, first = np.sort(search.visits)[-2:]
        if first - second >= left:
            return
