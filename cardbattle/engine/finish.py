"""Finds a sure win in this turn. The network, which loses nothing by waiting, may put it off."""

import numpy as np

from cardbattle.engine.moves import moves_of
from cardbattle.engine.play import ATTACK, BARRIER, PLACE_IN_ATTACK, SWITCH, play
from cardbattle.engine.position import RUNNING, SLOT_COUNT
from gameportal.core.compiler import Array, Struct


def winning_move(position: Array) -> Struct | None:
    """The first move of the shortest such win, breadth first. It attacks no face-down card."""
    enemy = 1 - position[0]["turn"] % 2
    # A card that breaks a barrier keeps its slot, so no more than that can fall in a turn.
    if position[0]["sides"][enemy]["barriers"] > SLOT_COUNT:
        return None
    positions, first_moves = position, None
    while len(positions):
        parents, moves = _sure_moves(positions, enemy)
        first_moves = moves if first_moves is None else first_moves[parents]
        positions = positions[parents]
        play(positions, np.arange(len(positions)), moves)
        if (won := positions["result"] != RUNNING).any():
            return first_moves[won][0]
        # Many orders of the same moves lead to one position.
        _, distinct = np.unique(positions.view(f"V{positions.itemsize}"), return_index=True)
        positions, first_moves = positions[distinct], first_moves[distinct]
    return None


def _sure_moves(positions: Array, enemy: int) -> tuple[Array, Array]:
    """The moves that may help and whose result is known, and the index of each one's position."""
    moves = moves_of(positions, np.arange(len(positions)))
    is_sure = np.isin(moves["kind"], (PLACE_IN_ATTACK, SWITCH, BARRIER))
    parents, columns = np.nonzero(moves["kind"] == ATTACK)
    face_up = positions["sides"][:, enemy]["zone"]["face_up"]
    is_sure[parents, columns] = face_up[parents, moves["other"][parents, columns]]
    return np.nonzero(is_sure)[0], moves[is_sure]
