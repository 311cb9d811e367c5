"""Values moves in squares: by playouts, or exactly in an ending. It loads numba."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import median

import numpy as np

from blokus import rules
from blokus.coach import faults, virtues
from blokus.coach.faults import MISTAKE, Comparison
from blokus.engine import weights
from blokus.engine.analysis import best_moves
from blokus.engine.playouts import Outlook, Playouts
from blokus.engine.search import Search
from blokus.engine.solver import Solver, UnsolvedError, is_ending
from blokus.rules import Placement, State
from blokus.rules.board import SIZE, cells_of, mask_of
from gameportal.core.coaching import Judgement, Remark

# Each round of a race plays every move out so often, and then keeps so many moves.
Rounds = Sequence[tuple[int, int]]
_RACE: Rounds = (24, 4), (80, 1)
_RACE_FOR_A_REPLY: Rounds = (16, 3), (40, 1)
_PLAUSIBLE, _PLAUSIBLE_REPLIES = 12, 8
_SEARCH_EFFORT = 1_500
# Fresh ones, since the winner of a race was partly lucky. A cost is then within about 0.8.
_PLAYOUTS = 300
_SOLVER_EFFORT = 300_000
# A square changes hands if its expected owner moves this far, on a scale from -1 to 1.
_SWING = 0.35


def judge(state: State, played: Placement, better: Placement | None = None) -> Judgement:
    """Against the `better` move, if that is known already."""
    seat = rules.apply(state, played).placed[-1][0]
    # A try can fail for less than a mistake, and must then be told why.
    least = MISTAKE / 2 if better else MISTAKE
    better, outlooks, usual = _solved(state, played, better) or _played_out(state, played, better)
    own, best = outlooks[played], outlooks[better]
    cost = round(best.lead - own.lead, 1)
    if cost <= 0:
        better, best, cost = played, own, 0
    fault, virtue = Remark(), Remark()
    if cost >= least:
        fault = faults.of(_compared(state, played, better, own, best))
        virtue = virtues.of(state, better, fault.idea)
    notated = map(rules.notate, (played, better))
    merit = round(own.lead - usual, 1)
    return Judgement(
        seat, next(notated), round(own.lead, 1), next(notated), cost, merit, fault, virtue
    )


def _compared(
    state: State, played: Placement, better: Placement, own: Outlook, best: Outlook
) -> Comparison:
    lost = mask_of((int(x), int(y)) for x, y in np.argwhere(best.owners - own.owners >= _SWING))
    replies = _reply_to(state, played), _reply_to(state, better)
    return Comparison(state, played, better, *replies, lost & ~(played.mask | better.mask))


def _reply_to(state: State, move: Placement) -> Placement | None:
    """The other side's best, if it can move."""
    after = rules.apply(state, move)
    if after.turn in (None, state.turn):
        return None
    if is_ending(after):
        with suppress(UnsolvedError):
            return Solver(_SOLVER_EFFORT).best(after).move
    leads = race(Playouts(after), plausible(after, _PLAUSIBLE_REPLIES), _RACE_FOR_A_REPLY)
    return next(iter(leads))


def plausible(state: State, count: int) -> list[Placement]:
    """The moves that look best at a glance."""
    search = Search(weights.read(weights.BASIC), nodes=0)
    search.begin(state, np.random.default_rng(0), glances=8 * count)
    return [search.placement(index) for index in range(min(count, len(search.moves)))]


def race(playouts: Playouts, moves: Sequence[Placement], rounds: Rounds) -> dict[Placement, float]:
    """Each move's mean lead, over the rounds that it lasted. Those that lasted come first."""
    leads, running, done = dict.fromkeys(moves, 0.0), list(dict.fromkeys(moves)), 0
    for count, kept in rounds:
        done += count
        for move in running:
            leads[move] += (playouts.after(move, count).lead - leads[move]) * count / done
        running = sorted(running, key=lambda move: -leads[move])[:kept]
    return {move: leads[move] for move in running} | leads


# The best move, the outlooks after it and after the played one, and a plausible move's usual lead.
_Valued = tuple[Placement, dict[Placement, Outlook], float]


def _played_out(state: State, played: Placement, better: Placement | None) -> _Valued:
    playouts, usual = Playouts(state), 0.0
    (searched,) = best_moves(state, _SEARCH_EFFORT, count=1)
    if better is None:
        leads = race(playouts, [searched.move, *plausible(state, _PLAUSIBLE)], _RACE)
        better, usual = next(iter(leads)), median(leads.values())
    # Playouts can miss a deep plan, so the search's own choice is never called a mistake.
    moves = dict.fromkeys((played, better := played if played == searched.move else better))
    return better, {move: playouts.after(move, _PLAYOUTS) for move in moves}, usual


def _solved(state: State, played: Placement, better: Placement | None) -> _Valued | None:
    if not is_ending(state):
        return None
    solver = Solver(_SOLVER_EFFORT)
    try:
        better = better or solver.best(state).move
        outlooks = {
            move: _ending(state, *solver.play_out(state, move)) for move in (played, better)
        }
    except UnsolvedError:
        return None
    return better, outlooks, outlooks[better].lead


def _ending(state: State, margin: int, line: Sequence[Placement]) -> Outlook:
    owners, seat = np.zeros((SIZE, SIZE)), state.turn
    for move in line:
        for cell in cells_of(move.mask):
            owners[cell] = 1 if state.turn == seat else -1
        state = rules.apply(state, move)
    return Outlook(margin, owners)
