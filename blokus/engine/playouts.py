"""Plays a position to the end many times, much as level 4 would, to value it in squares.

The network's value is mostly who wins, so it sees no mistake in a game that is already lost.
"""

from typing import NamedTuple

import numpy as np

from blokus.engine import weights
from blokus.engine.compiler import kernel
from blokus.engine.network import READING, final_value, mover_value, read_position
from blokus.engine.planes import ROWS, SQUARES, list_squares, load
from blokus.engine.policy import RANKING, keep_best, rank_moves
from blokus.engine.position import OVER, POSITION, copy, lead, play, position_of
from blokus.engine.shapes import move_of
from blokus.rules import Placement, State
from blokus.rules.board import SIZE
from gameportal.core.compiler import Array, Struct, inner, layout, new_struct

# Noise picks two of the policy's best moves, and a glance at each decides between them.
_SHORTLIST, _NOISE, _GLANCE_WEIGHT = 8, 0.85, 6.0
_NOISES = 1 << 16

_WORKSPACE = layout(
    ranking=RANKING,
    reading=READING,
    position=POSITION,
    trial=POSITION,
    squares=(np.uint16, SQUARES),
    noises_used=np.int64,
)


class Outlook(NamedTuple):
    """For the side that moves, averaged over the playouts."""

    lead: float
    # By column and row: 1 for a square that it always covers, and -1 for the other side's.
    owners: Array


class Playouts:
    """The same seed and questions give the same answers. It serves one thread."""

    def __init__(self, state: State, seed: int = 0) -> None:
        self._root, self._workspace = position_of(state), new_struct(_WORKSPACE)
        self._noises = _NOISE * np.random.default_rng(seed).gumbel(size=_NOISES)

    def after(self, move: Placement, count: int) -> Outlook:
        owners = np.zeros(SQUARES)
        arguments = weights.read(weights.BASIC), self._workspace, self._noises, owners
        total = _play_out(self._root, move_of(move), count, *arguments)
        board = owners.reshape(ROWS, ROWS)[1 : SIZE + 1, 1 : SIZE + 1]
        return Outlook(total / count, board.T / count)


@inner
def _glance(move: int, weights: Struct, workspace: Struct) -> float:
    """The value for the mover. It leaves the position after the move in `trial`, and read."""
    seat, trial = workspace.position.turn, workspace.trial
    copy(workspace.position, trial)
    play(trial, move)
    read_position(trial, weights, workspace.reading)
    if trial.turn == OVER:
        return final_value(lead(trial, seat))
    return mover_value(weights, workspace.reading) * (1 if trial.turn == seat else -1)


@inner
def _step(weights: Struct, workspace: Struct, noises: Array) -> None:
    """Plays one move in a position that has been read, and reads the next."""
    ranking = workspace.ranking
    length = rank_moves(workspace.position, weights, workspace.reading, ranking)
    keep_best(ranking, length, _SHORTLIST)
    length = min(length, _SHORTLIST)
    for index in range(length):
        ranking.logits[index] += noises[(workspace.noises_used + index) % _NOISES]
    # An odd stride, so that each lap of the noises meets other moves.
    workspace.noises_used += _SHORTLIST + 1
    keep_best(ranking, length, 2)
    second = min(1, length - 1)
    rival = ranking.logits[second] + _GLANCE_WEIGHT * _glance(
        ranking.moves[second], weights, workspace
    )
    if ranking.logits[0] + _GLANCE_WEIGHT * _glance(ranking.moves[0], weights, workspace) < rival:
        _glance(ranking.moves[second], weights, workspace)
    copy(workspace.trial, workspace.position)


@kernel
def _play_out(
    root: Struct,
    move: int,
    count: int,
    weights: Struct,
    workspace: Struct,
    noises: Array,
    owners: Array,
) -> int:
    """Adds to `owners`, and returns the sum of the mover's final leads."""
    position, total = workspace.position, 0
    for _ in range(count):
        copy(root, position)
        play(position, move)
        read_position(position, weights, workspace.reading)
        while position.turn != OVER:
            _step(weights, workspace, noises)
        total += lead(position, root.turn)
        for seat in range(2):
            for index in range(list_squares(load(position.covered, seat), 0, workspace.squares, 0)):
                owners[workspace.squares[index]] += 1 if seat == root.turn else -1
    return total
