"""Which actions are allowed, and why the others are not.

Only the mover's hand and what everyone sees decide this, so the mover's view is enough to
ask, and no refusal can give a hidden card away.
"""

from collections.abc import Iterator

from cardbattle.rules.actions import SLOTS, Action, Attack, AttackBarrier, EndTurn, Place, Switch
from cardbattle.rules.cards import Card, Face
from cardbattle.rules.state import Fighter, State, Turn, View
from gameportal.core.text import Text

FAULTS = {
    "over": Text("The game is over."),
    "one_per_turn": Text("You have already placed a card this turn."),
    "not_in_hand": Text("That card is not in your hand."),
    "zone_full": Text("Your three slots are full."),
    "slot_taken": Text("That slot already holds a card."),
    "slot_empty": Text("You have no card in that slot."),
    "first_turn": Text("Nobody may attack on their first turn."),
    "in_defence": Text("A card in defence cannot attack."),
    "has_attacked": Text("This card has already attacked this turn."),
    "no_target": Text("Your opponent has no card in that slot."),
    "guarded": Text("Barriers can be attacked only when your opponent has no cards in play."),
    "just_placed": Text("A card cannot change position on the turn it is placed."),
    "has_switched": Text("This card has already changed position this turn."),
}


def placing_fault(position: State | View) -> str | None:
    """Why the mover can place no card at all, as a key of FAULTS."""
    if position.turn.placed:
        return "one_per_turn"
    return "zone_full" if all(position.sides[position.turn.seat].zone) else None


def attacking_fault(fighter: Fighter[Face] | None, turn: Turn) -> str | None:
    if fighter is None:
        return "slot_empty"
    if turn.is_first:
        return "first_turn"
    if not fighter.in_attack:
        return "in_defence"
    return "has_attacked" if fighter.attacked else None


def switching_fault(fighter: Fighter[Face] | None) -> str | None:
    if fighter is None:
        return "slot_empty"
    if fighter.attacked:
        return "has_attacked"
    if fighter.placed:
        return "just_placed"
    return "has_switched" if fighter.switched else None


def fault(position: State | View, action: Action) -> str | None:
    """Why the mover may not take the action, or None if they may."""
    if position.outcome:
        return "over"
    turn = position.turn
    own, enemy = position.sides[turn.seat], position.sides[1 - turn.seat]
    match action:
        case Place(card, _, slot):
            if card not in own.hand:
                return "not_in_hand"
            return placing_fault(position) or ("slot_taken" if own.zone[slot] else None)
        case Attack(slot, target):
            no_target = None if enemy.zone[target] else "no_target"
            return attacking_fault(own.zone[slot], turn) or no_target
        case AttackBarrier(slot):
            return attacking_fault(own.zone[slot], turn) or ("guarded" if any(enemy.zone) else None)
        case Switch(slot):
            return switching_fault(own.zone[slot])
        case EndTurn():
            return None


def legal(position: State | View) -> list[Action]:
    return [] if position.outcome else list(_allowed(position))


def _allowed(position: State | View) -> Iterator[Action]:
    turn = position.turn
    own, enemy = position.sides[turn.seat], position.sides[1 - turn.seat]
    if not placing_fault(position):
        free = [slot for slot in SLOTS if not own.zone[slot]]
        for card in own.hand:
            if isinstance(card, Card):
                yield from (Place(card, up, slot) for up in (True, False) for slot in free)
    targets = [slot for slot in SLOTS if enemy.zone[slot]]
    for slot, fighter in enumerate(own.zone):
        if not attacking_fault(fighter, turn):
            yield from (Attack(slot, target) for target in targets)
            if not targets:
                yield AttackBarrier(slot)
        if not switching_fault(fighter):
            yield Switch(slot)
    yield EndTurn()
