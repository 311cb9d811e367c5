"""The network's input: what the side to move can see, and what follows from counting cards.

Training plays whole positions, so nothing here may read a deck, the enemy's hand or the enemy's
face-down cards. A test requires the same numbers from a position and from its mover's view.
"""

import numpy as np

from cardbattle.engine.cards import ALL_CARDS, CARDS, MARGINS, NO_CARD, STRONGER, WEAKER, size
from cardbattle.engine.compiler import kernel
from cardbattle.engine.order import highest, slots_in_order
from cardbattle.engine.position import DECK_SIZE, SLOT_COUNT, own_and_enemy
from cardbattle.rules.cards import RANKS, SUITS
from cardbattle.rules.state import BARRIERS, HAND_SIZE, QUIET_TURNS_TO_DRAW
from gameportal.core.compiler import Array, Struct, inner

_SUITS, _RANKS = len(SUITS), len(RANKS)
# Cards are counted in bands of values: each of the highest by itself.
_BANDS = np.array(
    [
        sum(1 << number for number, card in enumerate(CARDS) if low <= card.value <= high)
        for low, high in ((1, 4), (5, 8), (9, 10), (11, 11), (12, 12), (13, 13))
    ]
)

# How many numbers each part takes.
_CARD = 4 + _SUITS
_OWN_CARD = _CARD + 2 * SLOT_COUNT
_STANCE = 4
_SIDE = BARRIERS + 2 + len(_BANDS) + _SUITS
_TURN = 6
FEATURE_COUNT = (
    HAND_SIZE * _OWN_CARD + SLOT_COUNT * (_OWN_CARD + _CARD + 2 * _STANCE) + 2 * _SIDE + _TURN
)


def features_of(positions: Array, games: Array) -> Array:
    """A row of FEATURE_COUNT for each game."""
    features = np.zeros((len(games), FEATURE_COUNT), np.float32)
    _describe_all(positions, games, features)
    return features


@kernel
def _describe_all(positions: Array, games: Array, features: Array) -> None:
    for index in range(len(games)):
        _describe(positions[games[index]], features[index])


@inner
def _describe(position: Struct, out: Array) -> None:
    own, enemy = own_and_enemy(position)
    own_unseen, enemy_unseen = _unseen(own, True), _unseen(enemy, False)
    targets = slots_in_order(enemy, False)
    at, hand = 0, own.hand
    for _ in range(HAND_SIZE):
        card = highest(hand)
        hand &= ~(1 << max(card, 0))
        _own_card(card, enemy, targets, enemy_unseen, out[at:])
        at += _OWN_CARD
    for slot in slots_in_order(own, True):
        _own_card(own.zone[slot].card, enemy, targets, enemy_unseen, out[at:])
        _stance(own.zone[slot], out[at + _OWN_CARD :])
        at += _OWN_CARD + _STANCE
    for slot in targets:
        if enemy.zone[slot].face_up:
            _card(enemy.zone[slot].card, own_unseen, out[at:])
        _stance(enemy.zone[slot], out[at + _CARD :])
        at += _CARD + _STANCE
    _side(own, own_unseen, out[at:])
    _side(enemy, enemy_unseen, out[at + _SIDE :])
    _turn(position, out[at + 2 * _SIDE :])


@inner
def _unseen(side: Struct, is_own: bool) -> int:
    """The cards of that side's pack that the mover has not seen."""
    seen = side.destroyed | (side.hand if is_own else 0)
    for slot in range(SLOT_COUNT):
        fighter = side.zone[slot]
        if fighter.card != NO_CARD and (is_own or fighter.face_up):
            seen |= 1 << fighter.card
    return int(ALL_CARDS & ~seen)


@inner
def _card(card: int, rivals: int, out: Array) -> None:
    """`rivals` are the other side's unseen cards."""
    danger = size(STRONGER[card] & rivals) / size(rivals)
    out[0] = 1
    out[1] = 2 * (card // _SUITS) / (_RANKS - 1) - 1
    out[2] = 2 * size(WEAKER[card] & rivals) / size(rivals) - 1
    # Roughly, the chance that no card of a random hand beats it.
    out[3] = 2 * (1 - danger) ** HAND_SIZE
    out[4 + card % _SUITS] = 1


@inner
def _own_card(
    card: int, enemy: Struct, targets: tuple[int, int, int], rivals: int, out: Array
) -> None:
    """The card, and which of the enemy's face-up cards it beats or loses to."""
    if card == NO_CARD:
        return
    _card(card, rivals, out)
    for index in range(SLOT_COUNT):
        target = enemy.zone[targets[index]]
        if target.face_up:
            out[_CARD + 2 * index] = MARGINS[card, target.card] > 0
            out[_CARD + 2 * index + 1] = MARGINS[card, target.card] < 0


@inner
def _stance(fighter: Struct, out: Array) -> None:
    out[0] = fighter.in_attack
    out[1] = fighter.card != NO_CARD and not fighter.face_up
    out[2] = fighter.may_switch
    out[3] = fighter.may_attack


@inner
def _side(side: Struct, unseen: int, out: Array) -> None:
    out[side.barriers - 1] = 1
    out[BARRIERS] = side.hand_size < HAND_SIZE
    out[BARRIERS + 1] = 2 * (1 - side.deck_size / DECK_SIZE)
    at = BARRIERS + 2
    for band in _BANDS:
        out[at] = 2 * size(band & ~unseen) / size(band)
        at += 1
    # Of the kings and queens, which suits are gone.
    for suit in range(_SUITS):
        for rank in (_RANKS - 2, _RANKS - 1):
            out[at + suit] += (~unseen >> (rank * _SUITS + suit) & 1) / 2


@inner
def _turn(position: Struct, out: Array) -> None:
    out[0] = position.turn == 0
    out[1] = position.turn == 1
    out[2] = position.turn % 2
    out[3] = position.may_place
    out[4] = position.quiet_turns > 0
    out[5] = 2 * max(position.quiet_turns, 0) / QUIET_TURNS_TO_DRAW
