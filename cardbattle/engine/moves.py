"""Which move each of the policy's outputs stands for."""

import numpy as np

from cardbattle.engine.cards import NO_CARD
from cardbattle.engine.compiler import kernel
from cardbattle.engine.order import highest, slots_in_order
from cardbattle.engine.play import (
    ATTACK,
    BARRIER,
    END,
    ILLEGAL,
    MOVE,
    PLACE_IN_ATTACK,
    PLACE_IN_DEFENCE,
    SWITCH,
    is_legal,
)
from cardbattle.engine.position import SLOT_COUNT, own_and_enemy
from cardbattle.rules.state import HAND_SIZE
from gameportal.core.compiler import Array, Struct, inner

# Two ways to place each card; each fighter's targets, barrier and switch; and the end of the turn.
MOVE_COUNT = 2 * HAND_SIZE + SLOT_COUNT * (SLOT_COUNT + 2) + 1


def moves_of(positions: Array, games: Array) -> Array:
    """A row of MOVE_COUNT for each game. Those that are not allowed have the kind ILLEGAL."""
    moves = np.empty((len(games), MOVE_COUNT), MOVE)
    _list_all(positions, games, moves)
    return moves


@kernel
def _list_all(positions: Array, games: Array, moves: Array) -> None:
    for index in range(len(games)):
        _list(positions[games[index]], moves[index])


@inner
def _list(position: Struct, moves: Array) -> None:
    own, enemy = own_and_enemy(position)
    at, hand, free = 0, own.hand, _free_slot(own)
    for _ in range(HAND_SIZE):
        card = highest(hand)
        hand &= ~(1 << max(card, 0))
        at = _add(position, moves, at, PLACE_IN_ATTACK, free, card)
        at = _add(position, moves, at, PLACE_IN_DEFENCE, free, card)
    targets = slots_in_order(enemy, False)
    for slot in slots_in_order(own, True):
        for target in targets:
            at = _add(position, moves, at, ATTACK, slot, target)
        at = _add(position, moves, at, BARRIER, slot, 0)
        at = _add(position, moves, at, SWITCH, slot, 0)
    _add(position, moves, at, END, 0, 0)


@inner
def _free_slot(side: Struct) -> int:
    """The middle one first. It never depends on the card, which it would give away."""
    for slot in (1, 0):
        if side.zone[slot].card == NO_CARD:
            return slot
    return 2


@inner
def _add(position: Struct, moves: Array, at: int, kind: int, slot: int, other: int) -> int:
    move = moves[at]
    move.kind = kind if is_legal(position, kind, slot, other) else ILLEGAL
    move.slot, move.other = slot, other
    return at + 1
