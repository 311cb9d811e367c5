"""The rules again, compiled, for training's millions of games. Tests hold them to the real ones."""

import numpy as np

from cardbattle.engine.cards import CARDS, MARGINS, NO_CARD, number_of
from cardbattle.engine.compiler import kernel
from cardbattle.engine.position import DRAWN, SLOT_COUNT, own_and_enemy
from cardbattle.rules import Action, Attack, AttackBarrier, EndTurn, Place, Switch
from cardbattle.rules.state import HAND_SIZE, QUIET_TURNS_TO_DRAW
from gameportal.core.compiler import Array, Struct, inner, layout

ILLEGAL, PLACE_IN_ATTACK, PLACE_IN_DEFENCE, ATTACK, BARRIER, SWITCH, END = range(7)
# `slot` is the mover's. `other` is the card that is placed, or the slot that is attacked.
MOVE = layout(kind=np.int8, slot=np.int8, other=np.int8)


def action_of(move: Struct) -> Action:
    kind, slot, other = move.item()
    if kind in (PLACE_IN_ATTACK, PLACE_IN_DEFENCE):
        return Place(CARDS[other], kind == PLACE_IN_ATTACK, slot)
    if kind == ATTACK:
        return Attack(slot, other)
    if kind == BARRIER:
        return AttackBarrier(slot)
    return Switch(slot) if kind == SWITCH else EndTurn()


def move_of(action: Action) -> Struct:
    match action:
        case Place(card, in_attack, slot):
            fields = PLACE_IN_ATTACK if in_attack else PLACE_IN_DEFENCE, slot, number_of(card)
        case Attack(slot, target):
            fields = ATTACK, slot, target
        case AttackBarrier(slot):
            fields = BARRIER, slot, 0
        case Switch(slot):
            fields = SWITCH, slot, 0
        case EndTurn():
            fields = END, 0, 0
    return np.array(fields, MOVE)[()]


@inner
def is_legal(position: Struct, kind: int, slot: int, other: int) -> bool:
    """A card to be placed must come from the hand: that is not checked."""
    own, enemy = own_and_enemy(position)
    fighter = own.zone[slot]
    if kind == END:
        return True
    if kind in (PLACE_IN_ATTACK, PLACE_IN_DEFENCE):
        return bool(position.may_place and other != NO_CARD and fighter.card == NO_CARD)
    if fighter.card == NO_CARD:
        return False
    if kind == SWITCH:
        return bool(fighter.may_switch)
    if position.turn < 2 or not (fighter.in_attack and fighter.may_attack):
        return False
    if kind == ATTACK:
        return bool(enemy.zone[other].card != NO_CARD)
    guards = 0
    for target in range(SLOT_COUNT):
        guards += enemy.zone[target].card != NO_CARD
    return guards == 0


@kernel
def play(positions: Array, games: Array, moves: Array) -> None:
    """Makes one legal move in each of the positions that `games` indexes."""
    for index in range(len(games)):
        position, move = positions[games[index]], moves[index]
        if move.kind == END:
            _end_turn(position)
        elif move.kind == SWITCH:
            _switch(position, move.slot)
        elif move.kind in (ATTACK, BARRIER):
            _attack(position, move)
        else:
            _place(position, move)


@inner
def _place(position: Struct, move: Struct) -> None:
    own, _ = own_and_enemy(position)
    own.hand ^= 1 << move.other
    own.hand_size -= 1
    fighter = own.zone[move.slot]
    fighter.card = move.other
    fighter.in_attack = fighter.face_up = move.kind == PLACE_IN_ATTACK
    fighter.may_switch, fighter.may_attack = False, True
    position.may_place, position.quiet_turns = False, -1


@inner
def _switch(position: Struct, slot: int) -> None:
    own, _ = own_and_enemy(position)
    fighter = own.zone[slot]
    fighter.in_attack, fighter.face_up, fighter.may_switch = not fighter.in_attack, True, False


@inner
def _attack(position: Struct, move: Struct) -> None:
    own, enemy = own_and_enemy(position)
    attacker = own.zone[move.slot]
    attacker.may_attack = attacker.may_switch = False
    if move.kind == BARRIER:
        _break_barrier(position)
        return
    target = enemy.zone[move.other]
    target.face_up = True
    margin = MARGINS[attacker.card, target.card]
    if margin == 0 and not target.in_attack:
        return
    position.quiet_turns = -1
    if margin > 0 and target.in_attack:
        _break_barrier(position)
    if margin >= 0:
        _destroy(enemy, target)
    if margin <= 0:
        _destroy(own, attacker)


@inner
def _break_barrier(position: Struct) -> None:
    _, enemy = own_and_enemy(position)
    enemy.barriers -= 1
    position.quiet_turns = -1
    if not enemy.barriers:
        position.result = position.turn % 2


@inner
def _destroy(side: Struct, fighter: Struct) -> None:
    side.destroyed |= 1 << fighter.card
    fighter.card = NO_CARD
    fighter.in_attack = fighter.face_up = fighter.may_switch = fighter.may_attack = False


@inner
def _end_turn(position: Struct) -> None:
    own, enemy = own_and_enemy(position)
    for slot in range(SLOT_COUNT):
        fighter = own.zone[slot]
        fighter.may_switch = fighter.may_attack = fighter.card != NO_CARD
    position.quiet_turns += 1
    if position.quiet_turns >= QUIET_TURNS_TO_DRAW:
        position.result = DRAWN
    elif enemy.hand_size < HAND_SIZE and not enemy.deck_size:
        position.result = position.turn % 2
    elif enemy.hand_size < HAND_SIZE:
        enemy.deck_size -= 1
        enemy.hand |= 1 << enemy.deck[enemy.deck_size]
        enemy.hand_size += 1
    position.turn += 1
    position.may_place = True
