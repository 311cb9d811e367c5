"""The exact result of an ending: alpha-beta with a table of positions already seen.

A pass counts as a move here, so the sides strictly alternate. The stack is explicit because
numba cannot cache a recursive function.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from blokus import rules
from blokus.engine import weights as weights_file
from blokus.engine.compiler import kernel, new_table
from blokus.engine.graph import BEYOND, key_of
from blokus.engine.movegen import find_moves, list_moves, most_gain
from blokus.engine.network import read_position
from blokus.engine.policy import keep_best, rank_moves
from blokus.engine.position import POSITION, copy, lead, play, position_of
from blokus.engine.shapes import PIECE_COUNT, placement_of
from blokus.engine.tree import WORKSPACE
from blokus.rules import Placement, State
from gameportal.core.compiler import Array, Struct, inner, layout, new_struct

# With more moves than this between the two sides, the solver hardly ever finishes in seconds.
SOLVABLE_MOVES = 110
_MAX_MOVES = 512
_TABLE_SIZE = 1 << 18
_EFFORT_PER_LOOK = 50_000
_OPEN, _GAVE_UP = 1000, 1001
_PASS = 0
# From this many moves on, the policy's ordering saves more than it costs.
_WORTH_RANKING = 10
_RANKING_COST = 8

_FRAME = layout(
    position=POSITION,
    key=np.uint64,
    # One bit for each seat that is known to have no move, and so will never have one.
    stuck=np.int64,
    floor=np.int64,
    alpha=np.int64,
    beta=np.int64,
    best=np.int64,
    best_move=np.int64,
    tried=np.int64,
    # In the first frame: the frame at which an interrupted search goes on.
    depth=np.int64,
    length=np.int64,
    moves=(np.uint16, _MAX_MOVES),
)
_ENTRY = layout(key=np.uint64, move=np.uint16, lower=np.int8, upper=np.int8)


@inner
def _open(frame: Struct, is_root: bool, table: Array, weights: Struct, workspace: Struct) -> int:
    """The frame's value if it needs no search. Otherwise lists its moves."""
    position, fits, ranking = frame.position, workspace.reading.own.fits, workspace.ranking
    seat, margin = position.turn, lead(position, position.turn)
    if not is_root and margin >= frame.beta:
        least = (
            margin
            if frame.stuck >> (1 - seat) & 1
            else margin - most_gain(position, 1 - seat, fits)
        )
        if least >= frame.beta:
            return least
    if not is_root and margin <= frame.alpha:
        most = margin if frame.stuck >> seat & 1 else margin + most_gain(position, seat, fits)
        if most <= frame.alpha:
            return most
    frame.key = key_of(position)
    entry = table[frame.key % np.uint64(_TABLE_SIZE)]
    known = entry.key == frame.key
    # The root must name a move, so it is always searched.
    if known and not is_root and (entry.lower >= frame.beta or entry.lower == entry.upper):
        return int(entry.lower)
    if known and not is_root and entry.upper <= frame.alpha:
        return int(entry.upper)
    length = 0 if frame.stuck >> seat & 1 else find_moves(position, seat, fits)
    if length > _MAX_MOVES:
        return _GAVE_UP
    if length == 0:
        frame.stuck |= 1 << seat
        if frame.stuck == 3 or margin <= frame.alpha:
            return margin
        ranking.moves[0], length = _PASS, 1
    elif length >= _WORTH_RANKING:
        read_position(position, weights, workspace.reading)
        keep_best(ranking, rank_moves(position, weights, workspace.reading, ranking), length)
    else:
        list_moves(fits, ranking.moves)
    for index in range(length):
        frame.moves[index] = ranking.moves[index]
        if known and frame.moves[index] == entry.move:
            frame.moves[index], frame.moves[0] = frame.moves[0], entry.move
    frame.floor, frame.best, frame.tried, frame.length = frame.alpha, -BEYOND, 0, length
    return _OPEN


@inner
def _descend(frame: Struct, child: Struct) -> None:
    move, seat = frame.moves[frame.tried], frame.position.turn
    copy(frame.position, child.position)
    if move == _PASS:
        child.position.turn = 1 - seat
    else:
        play(child.position, move)
    child.stuck, child.alpha, child.beta = frame.stuck, -frame.beta, -frame.alpha


@inner
def _remember(frame: Struct, table: Array) -> None:
    entry = table[frame.key % np.uint64(_TABLE_SIZE)]
    if entry.key != frame.key:
        entry.key, entry.move, entry.lower, entry.upper = (
            frame.key,
            frame.best_move,
            -BEYOND,
            BEYOND,
        )
    if frame.best > frame.floor:
        entry.lower, entry.move = frame.best, frame.best_move
    if frame.best < frame.beta:
        entry.upper = frame.best


@kernel
def _search(frames: Array, table: Array, weights: Struct, workspace: Struct, effort: int) -> int:
    """Solves the first frame. Returns the effort left, which is negative if it ran out."""
    depth = frames[0].depth
    while effort >= 0:
        frame = frames[depth]
        value = _open(frame, depth == 0, table, weights, workspace)
        if value == _GAVE_UP:
            return -_GAVE_UP
        effort -= _RANKING_COST if value == _OPEN and frame.length >= _WORTH_RANKING else 1
        while value != _OPEN:
            if depth == 0:
                return max(effort, 0)
            depth -= 1
            frame = frames[depth]
            if -value > frame.best:
                frame.best, frame.best_move = -value, frame.moves[frame.tried]
                frame.alpha = max(frame.alpha, -value)
            frame.tried += 1
            value = _OPEN
            if frame.alpha >= frame.beta or frame.tried == frame.length:
                _remember(frame, table)
                value = frame.best
        _descend(frame, frames[depth + 1])
        depth += 1
    frames[0].depth = depth
    return effort


@dataclass(frozen=True)
class Solution:
    move: Placement
    # The mover ends at least this many squares ahead, and no more if `exact`.
    margin: int
    exact: bool


class UnsolvedError(Exception):
    """The effort or the time ran out."""


class Solver:
    """Answers questions about endings, sharing one table and one stock of effort among them.

    Effort counts positions. Every state must have a mover.
    """

    def __init__(self, effort: int, has_time: Callable[[], bool] = lambda: True) -> None:
        self._effort, self._has_time = effort, has_time
        self._frames = np.zeros(4 * PIECE_COUNT + 3, _FRAME)
        self._table, self._workspace = new_table(_TABLE_SIZE, _ENTRY), new_struct(WORKSPACE)
        # They only order the moves, for which speed counts for more than judgement.
        self._weights = weights_file.read(weights_file.BASIC)

    def test(self, state: State, margin: int) -> tuple[int, Placement]:
        """Can the mover end this far ahead?

        If so, returns a margin at least as large, and a move that is sure of it. If not, returns
        a smaller margin that no move betters.
        """
        if state.turn is None:
            raise ValueError("The game is over, so there is no move to find.")
        root = self._frames[0]
        root["position"], root["alpha"], root["beta"] = position_of(state), margin - 1, margin
        root["depth"] = root["stuck"] = 0
        while self._effort > 0 and self._has_time():
            share = min(self._effort, _EFFORT_PER_LOOK)
            left = _search(self._frames, self._table, self._weights, self._workspace, share)
            self._effort -= share - left
            if left >= 0:
                return int(root["best"]), placement_of(root["best_move"])
            if left == -_GAVE_UP:
                break
        raise UnsolvedError

    def improving(self, state: State) -> Iterator[Solution]:
        """Ever better moves, the last one exact. Who wins is the cheapest to prove, so is first."""
        wanted, most = 1, BEYOND
        margin, move = self.test(state, wanted)
        while margin < wanted:
            wanted = most = margin
            margin, move = self.test(state, wanted)
        while margin < most:
            yield Solution(move, margin, exact=False)
            better, other = self.test(state, margin + 1)
            if better <= margin:
                break
            margin, move = better, other
        yield Solution(move, margin, exact=True)

    def best(self, state: State) -> Solution:
        *_, solution = self.improving(state)
        return solution

    def reaches(self, state: State, move: Placement, margin: int) -> bool:
        """Whether the mover, after this move, ends at least that far ahead."""
        after = rules.apply(state, move)
        if after.turn is None:
            return _lead(after, state.turn) >= margin
        if after.turn == state.turn:
            return self.test(after, margin)[0] >= margin
        return self.test(after, 1 - margin)[0] <= -margin

    def play_out(self, state: State, move: Placement) -> tuple[int, list[Placement]]:
        """The mover's exact margin after this move, and a perfect line that begins with it."""
        line, after = [move], rules.apply(state, move)
        while after.turn is not None:
            line.append(self.best(after).move)
            after = rules.apply(after, line[-1])
        return _lead(after, state.turn), line


def _lead(state: State, seat: int | None) -> int:
    violet_left, orange_left = rules.scores(state)
    return violet_left - orange_left if seat else orange_left - violet_left


def is_ending(state: State, most_moves: int = SOLVABLE_MOVES) -> bool:
    moves = sum(origins.bit_count() for seat in (0, 1) for _, origins in state.fits(seat))
    return moves <= most_moves


def solve(
    state: State, effort: int, has_time: Callable[[], bool] = lambda: True
) -> Solution | None:
    """The best move that is proved in time. None unless that is a win, or the result is exact."""
    found: list[Solution] = []
    with suppress(UnsolvedError):
        found += Solver(effort, has_time).improving(state)
    return found[-1] if found else None


def winning_moves(state: State, effort: int) -> list[Placement] | None:
    """Every move that is proved to win, the others being proved not to. None if effort ran out."""
    solver = Solver(effort)
    try:
        return [move for move in rules.legal(state) if solver.reaches(state, move, 1)]
    except UnsolvedError:
        return None
