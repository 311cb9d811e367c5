"""The exact result of an ending: alpha-beta with a table of positions already seen.

A pass counts as a move here, so the sides strictly alternate. The stack is explicit because
numba cannot cache a recursive function.
"""

from dataclasses import dataclass

import numpy as np

from blokus.engine.compiler import Array, Struct, inner, kernel, layout, new_struct
from blokus.engine.movegen import find_moves, list_moves
from blokus.engine.network import read_position
from blokus.engine.policy import keep_best, rank_moves
from blokus.engine.position import POSITION, copy, lead, play, position_of
from blokus.engine.shapes import PIECE_COUNT, placement_of
from blokus.engine.tree import DESK
from blokus.rules import Placement, State

_MAX_MOVES = 512
_TABLE_SIZE = 1 << 18
_BEYOND = 100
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
    length=np.int64,
    moves=(np.uint16, _MAX_MOVES),
)
_ENTRY = layout(key=np.uint64, move=np.uint16, lower=np.int8, upper=np.int8)


@inner
def _move_key(move: int, seat: int) -> np.uint64:
    key = np.uint64(2 * move + seat + 1) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(31)) * np.uint64(0xD6E8FEB86659FD93)
    return key ^ key >> np.uint64(29)


@inner
def _open(frame: Struct, table: Array, weights: Struct, desk: Struct) -> int:
    """The frame's value if it needs no search. Otherwise lists its moves."""
    position, fits, ranking = frame.position, desk.reading.own.fits, desk.ranking
    seat, margin = position.turn, lead(position, position.turn)
    if frame.stuck >> (1 - seat) & 1 and margin >= frame.beta:
        return margin
    entry = table[frame.key % np.uint64(_TABLE_SIZE)]
    known = entry.key == frame.key
    if known and (entry.lower >= frame.beta or entry.lower == entry.upper):
        return int(entry.lower)
    if known and entry.upper <= frame.alpha:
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
        read_position(position, weights, desk.reading)
        keep_best(ranking, rank_moves(position, weights, desk.reading, ranking), length, 1e9)
    else:
        list_moves(fits, ranking.moves)
    for index in range(length):
        frame.moves[index] = ranking.moves[index]
        if known and frame.moves[index] == entry.move:
            frame.moves[index], frame.moves[0] = frame.moves[0], entry.move
    frame.floor, frame.best, frame.tried, frame.length = frame.alpha, -_BEYOND, 0, length
    return _OPEN


@inner
def _descend(frame: Struct, child: Struct) -> None:
    move, seat = frame.moves[frame.tried], frame.position.turn
    copy(frame.position, child.position)
    child.key = frame.key ^ _move_key(_PASS, 0)
    if move == _PASS:
        child.position.turn = 1 - seat
    else:
        play(child.position, move)
        child.key ^= _move_key(move, seat)
    child.stuck, child.alpha, child.beta = frame.stuck, -frame.beta, -frame.alpha


@inner
def _remember(frame: Struct, table: Array) -> None:
    entry = table[frame.key % np.uint64(_TABLE_SIZE)]
    entry.key, entry.move = frame.key, frame.best_move
    entry.lower = frame.best if frame.best > frame.floor else -_BEYOND
    entry.upper = frame.best if frame.best < frame.beta else _BEYOND


@kernel
def _search(frames: Array, table: Array, weights: Struct, desk: Struct, effort: int) -> int:
    """Solves the first frame. Returns the effort left, which is negative if it ran out."""
    depth = 0
    while effort >= 0:
        frame = frames[depth]
        value = _open(frame, table, weights, desk)
        if value == _GAVE_UP:
            return -1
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
    return effort


@dataclass(frozen=True)
class Solution:
    move: Placement
    # The mover ends at least this many squares ahead, and no more if `exact`.
    margin: int
    exact: bool


def solve(state: State, weights: Struct, effort: int) -> Solution | None:
    """None if neither a draw or better nor the exact loss is proved within `effort` positions."""
    frames = np.zeros(4 * PIECE_COUNT + 3, _FRAME)
    table, desk, root = np.zeros(_TABLE_SIZE, _ENTRY), new_struct(DESK), frames[0]
    root["position"] = position_of(state)
    solution = None
    # Who wins is far cheaper to prove than by how much, and fills the table for the rest.
    for attempt, (alpha, beta) in enumerate(((-1, 1), (-_BEYOND, _BEYOND))):
        # The root's own entry would answer without naming a move.
        table["key"][table["key"] == 1] = 0
        root["key"], root["alpha"], root["beta"] = 1, alpha, beta
        effort = _search(frames, table, weights, desk, effort)
        if effort < 0:
            break
        margin = int(root["best"])
        if attempt or margin >= 0:
            solution = Solution(placement_of(root["best_move"]), margin, alpha < margin < beta)
        if solution and solution.exact:
            break
    return solution
