"""A position as compiled code reads it."""

import numpy as np

from cardbattle.engine.cards import CARD_COUNT, NO_CARD, number_of, set_of
from cardbattle.rules import Face, Side, State, View
from cardbattle.rules.actions import SLOTS
from cardbattle.rules.state import BARRIERS, HAND_SIZE
from gameportal.core.compiler import Array, Struct, inner, layout

SLOT_COUNT = len(SLOTS)
DECK_SIZE = CARD_COUNT - BARRIERS - HAND_SIZE
# Besides these, a result may be the winner's seat.
RUNNING, DRAWN = -1, 2

FIGHTER = layout(
    card=np.int8, in_attack=np.bool_, face_up=np.bool_, may_switch=np.bool_, may_attack=np.bool_
)
SIDE = layout(
    # Sets of cards. A hand that is hidden is an empty set, but has its size.
    hand=np.int64,
    destroyed=np.int64,
    hand_size=np.int8,
    barriers=np.int8,
    deck_size=np.int8,
    # The next card to be drawn is at `deck_size - 1`.
    deck=(np.int8, DECK_SIZE),
    zone=(FIGHTER, SLOT_COUNT),
)
POSITION = layout(
    sides=(SIDE, 2),
    turn=np.int16,
    may_place=np.bool_,
    # Turns without progress before this one, or -1 once this one has made some.
    quiet_turns=np.int8,
    result=np.int8,
)


def pack(source: State | View) -> Array:
    """An array of one position. What a view hides is UNKNOWN: it must not be drawn or fought."""
    positions = np.zeros(1, POSITION)
    position, turn = positions[0], source.turn
    for seat, side in enumerate(source.sides):
        _pack_side(side, position["sides"][seat])
    position["turn"], position["may_place"] = turn.number, not turn.placed
    position["quiet_turns"] = -1 if turn.progress else turn.quiet_before
    position["result"] = RUNNING
    if source.outcome:
        position["result"] = DRAWN if source.outcome.winner is None else source.outcome.winner
    return positions


def _pack_side(side: Side[Face], packed: Struct) -> None:
    packed["hand"], packed["hand_size"] = set_of(side.hand), len(side.hand)
    packed["destroyed"], packed["barriers"] = set_of(side.destroyed), side.standing
    packed["deck_size"] = len(side.deck)
    packed["deck"][: len(side.deck)] = [number_of(face) for face in reversed(side.deck)]
    packed["zone"]["card"] = NO_CARD
    for slot, fighter in enumerate(side.zone):
        if fighter:
            card, in_attack, face_up, placed, switched, attacked = fighter
            may_switch = not (placed or switched or attacked)
            packed["zone"][slot] = number_of(card), in_attack, face_up, may_switch, not attacked


def deal(count: int, rng: np.random.Generator) -> Array:
    """That many new games."""
    cards = rng.permuted(np.tile(np.arange(CARD_COUNT), (count, 2, 1)), axis=-1)
    positions = np.zeros(count, POSITION)
    positions["may_place"], positions["result"] = True, RUNNING
    sides = positions["sides"]
    sides["hand"], sides["hand_size"] = (1 << cards[..., :HAND_SIZE]).sum(axis=-1), HAND_SIZE
    sides["deck"], sides["deck_size"] = cards[..., -DECK_SIZE:], DECK_SIZE
    sides["barriers"], sides["zone"]["card"] = BARRIERS, NO_CARD
    return positions


@inner
def own_and_enemy(position: Struct) -> tuple[Struct, Struct]:
    """The side that is to move comes first."""
    seat = position.turn % 2
    return position.sides[seat], position.sides[1 - seat]
