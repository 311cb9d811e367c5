"""Chooses and judges moves. Every function here may be called from any thread."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from blokus import rules
from blokus.engine import book, mirror, variety, weights
from blokus.engine.analysis import MASTER_STYLE
from blokus.engine.levels import LEVELS, LONGEST_THOUGHT_SECONDS, Level
from blokus.engine.network import final_value
from blokus.engine.playouts import Playouts
from blokus.engine.search import Search
from blokus.engine.solver import is_ending, solve
from blokus.rules import Placement, State
from blokus.rules.board import START_CELLS, mask_of

Clock = Callable[[], float]

_PLAYING_STYLE = replace(MASTER_STYLE, doubt=0.7)
_SIMULATIONS_PER_LOOK = 250
# The solver may use this much of a move's time before the search takes over.
_SOLVER_SHARE = 0.5
_NODES_PER_SECOND, _MOST_NODES = 150_000, 6_000_000
# Nobody wants to wait while a game that they have lost is played out.
_HASTY_LEVEL = 7
_REMEMBERED_NODES = 100_000
# What the latest searches learned about the positions after their moves. A game finds its own by
# the position, whichever thread it is given to.
_remembered: deque[Search] = deque(maxlen=4)


def warm_up() -> None:
    """Compiles the kernels, or loads them from the cache."""
    state = rules.start({})
    search = Search(weights.read(), nodes=0)
    search.begin(state, np.random.default_rng(0), glances=1)
    search.run(1)
    Search(weights.read(), nodes=0).learn_from(search, rules.apply(state, search.placement(0)))
    solve(state, 1)
    final_value(0)
    Playouts(state).after(search.placement(0), 1)
    book.read()


def choose_move(
    state: State,
    level: int,
    rng: Random,
    *,
    only: Sequence[Placement] = (),
    threads: int = 1,
    clock: Clock = time.monotonic,
    is_wanted: Callable[[], bool] = lambda: True,
) -> Placement:
    """Once the answer is not wanted, any legal move will do."""
    if level > _HASTY_LEVEL and state.has_won(state.turn or 0):
        level = _HASTY_LEVEL
    return _choose(
        state, LEVELS[level], LONGEST_THOUGHT_SECONDS, clock, rng, only, threads, is_wanted
    )


def think(
    state: State, seconds: float, rng: Random, *, only: Sequence[Placement] = (), threads: int = 1
) -> Placement:
    """The best move found in that much processor time per thread."""
    level = replace(
        LEVELS[9],
        simulations=2**30,
        glances=min(LEVELS[9].glances, 32 + round(seconds * 1000)),
        solver_effort=2**40,
        # A second search would take its time from later moves.
        rival_margin=0.0,
        nodes=min(_REMEMBERED_NODES + round(seconds * threads * _NODES_PER_SECOND), _MOST_NODES),
    )
    return _choose(state, level, seconds, processor_clock(threads), rng, only, threads)


def processor_clock(threads: int) -> Clock:
    return lambda: time.process_time() / threads


def _choose(
    state: State,
    level: Level,
    seconds: float,
    clock: Clock,
    rng: Random,
    only: Sequence[Placement],
    threads: int,
    is_wanted: Callable[[], bool] = lambda: True,
) -> Placement:
    began = clock()
    moves = _considered(state, only or rules.legal(state), level, rng)
    if len(moves) == 1:
        return moves[0]
    if level.is_master and (known := [move for move in book.sound_moves(state) if move in moves]):
        return rng.choice(known)
    if level.solver_effort and is_ending(state):
        until = began + _SOLVER_SHARE * seconds
        solution = solve(state, level.solver_effort, lambda: is_wanted() and clock() < until)
        if solution and solution.move in moves:
            return solution.move
    search = _new_search(state, level, threads)
    noise = np.random.default_rng(rng.getrandbits(64))
    search.begin(state, noise, only=moves, glances=level.glances, noise=level.noise)
    if not level.simulations:
        return search.placement(0)
    step = _SIMULATIONS_PER_LOOK * threads**2
    run = partial(_run, search, level.simulations, step, began + seconds, clock, is_wanted)
    run()
    if len(state.placed) >= level.varied_plies:
        move = search.placement(search.favourite)
    elif level.rival_margin:
        move = variety.tried_move(search, level.rival_margin, rng, run)
    else:
        move = variety.close_move(search, level.varied_margin, rng)
    if level.is_master:
        kept = Search(weights.read(), nodes=_REMEMBERED_NODES)
        kept.learn_from(search, rules.apply(state, move))
        _remembered.append(kept)
    return move


def _new_search(state: State, level: Level, threads: int) -> Search:
    if not level.is_master:
        return Search(weights.read(weights.BASIC), nodes=level.nodes, threads=threads)
    search = Search(weights.read(), nodes=level.nodes, threads=threads, style=_PLAYING_STYLE)
    if earlier := next((kept for kept in reversed(_remembered.copy()) if kept.knows(state)), None):
        search.learn_from(earlier, state)
    return search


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


def _run(
    search: Search,
    simulations: int,
    step: int,
    deadline: float,
    clock: Clock,
    is_wanted: Callable[[], bool],
) -> None:
    """Past halfway, stops once no other move can overtake the favourite."""
    began, done = clock(), 0
    while search.run(min(step, simulations - done)) and is_wanted():
        done += step
        now = clock()
        left = min(simulations - done, done * (deadline - now) / max(now - began, 1e-6))
        second, first = np.sort(np.append(search.visits, 0))[-2:]
        # Counting an earlier search's visits makes the first step look slow, and its lead safe.
        if min(first - second, done) >= left:
            return
