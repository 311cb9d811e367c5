"""The course of a game."""

from cardbattle.rules.actions import Action, Attack, AttackBarrier, EndTurn, Place, Switch
from cardbattle.rules.cards import Card
from cardbattle.rules.events import BrokeBarrier, EndedTurn, Event, Fought, Placed, Switched
from cardbattle.rules.fights import Fight
from cardbattle.rules.legality import FAULTS, fault
from cardbattle.rules.state import (
    EVENTS_KEPT,
    HAND_SIZE,
    QUIET_TURNS_TO_DRAW,
    Fighter,
    Side,
    State,
    Turn,
)
from gameportal.core.rules import IllegalActionError, Outcome


def to_move(state: State) -> int | None:
    return None if state.outcome else state.turn.seat


def outcome(state: State) -> Outcome | None:
    return state.outcome


def scores(state: State) -> tuple[int, int]:
    """Barriers left: more is better."""
    return state.sides[0].standing, state.sides[1].standing


def apply(state: State, action: Action) -> State:
    if code := fault(state, action):
        raise IllegalActionError(code, FAULTS[code])
    match action:
        case Place():
            return _place(state, action)
        case Attack():
            return _attack(state, action)
        case AttackBarrier():
            return _attack_barrier(state, action)
        case Switch():
            return _switch(state, action)
        case EndTurn():
            return _end_turn(state)


def _place(state: State, action: Place) -> State:
    own, enemy = _own_and_enemy(state)
    fighter = Fighter(action.card, action.in_attack, face_up=action.in_attack, placed=True)
    own = own._replace(hand=tuple(card for card in own.hand if card != action.card))
    event = Placed(state.ply + 1, state.turn.seat, action.slot, action.card, action.in_attack)
    turn = state.turn._replace(placed=True, progress=True)
    return _after(state, event, _put(own, action.slot, fighter), enemy, turn)


def _switch(state: State, action: Switch) -> State:
    own, enemy = _own_and_enemy(state)
    fighter = _fighter(own, action.slot)
    fighter = fighter._replace(in_attack=not fighter.in_attack, face_up=True, switched=True)
    event = Switched(state.ply + 1, state.turn.seat, action.slot, fighter.card, fighter.in_attack)
    return _after(state, event, _put(own, action.slot, fighter), enemy, state.turn)


def _attack(state: State, action: Attack) -> State:
    own, enemy = _own_and_enemy(state)
    attacker, target = _fighter(own, action.slot), _fighter(enemy, action.target)
    fight = Fight(attacker.card, target.card, target.in_attack)
    if fight.attacker_falls:
        own = _destroy(own, action.slot)
    else:
        own = _put(own, action.slot, attacker._replace(attacked=True))
    if fight.target_falls:
        enemy = _destroy(enemy, action.target)
    else:
        enemy = _put(enemy, action.target, target._replace(face_up=True))
    if fight.barrier_falls:
        enemy = enemy._replace(standing=enemy.standing - 1)
    turn = state.turn
    if fight.attacker_falls or fight.target_falls:
        turn = turn._replace(progress=True)
    event = Fought(state.ply + 1, turn.seat, action.slot, action.target, fight, not target.face_up)
    return _after(state, event, own, enemy, turn)


def _attack_barrier(state: State, action: AttackBarrier) -> State:
    own, enemy = _own_and_enemy(state)
    attacker = _fighter(own, action.slot)
    own = _put(own, action.slot, attacker._replace(attacked=True))
    enemy = enemy._replace(standing=enemy.standing - 1)
    event = BrokeBarrier(state.ply + 1, state.turn.seat, action.slot, attacker.card)
    return _after(state, event, own, enemy, state.turn._replace(progress=True))


def _end_turn(state: State) -> State:
    own, enemy = _own_and_enemy(state)
    seat = state.turn.seat
    rested = tuple(f and Fighter(f.card, f.in_attack, f.face_up) for f in own.zone)
    quiet = 0 if state.turn.progress else state.turn.quiet_before + 1
    drawn, ending = None, None
    if quiet >= QUIET_TURNS_TO_DRAW:
        ending = Outcome(None, "stalled")
    elif len(enemy.hand) < HAND_SIZE and not enemy.deck:
        ending = Outcome(seat, "deck")
    elif len(enemy.hand) < HAND_SIZE:
        drawn = enemy.deck[0]
        enemy = enemy._replace(hand=(*enemy.hand, drawn), deck=enemy.deck[1:])
    event = EndedTurn(state.ply + 1, seat, drawn)
    turn = Turn(state.turn.number + 1, quiet_before=quiet)
    return _after(state, event, own._replace(zone=rested), enemy, turn, ending)


def _after(
    state: State,
    event: Event,
    own: Side[Card],
    enemy: Side[Card],
    turn: Turn,
    ending: Outcome | None = None,
) -> State:
    if not enemy.standing:
        ending = Outcome(event.seat, "barriers")
    sides = (enemy, own) if event.seat else (own, enemy)
    return State(sides, turn, (*state.events, event)[-EVENTS_KEPT:], ending)


def _own_and_enemy(state: State) -> tuple[Side[Card], Side[Card]]:
    return state.sides[state.turn.seat], state.sides[1 - state.turn.seat]


def _fighter(side: Side[Card], slot: int) -> Fighter[Card]:
    fighter = side.zone[slot]
    assert fighter, "legality has checked the slot"
    return fighter


def _put(side: Side[Card], slot: int, fighter: Fighter[Card] | None) -> Side[Card]:
    return side._replace(zone=(*side.zone[:slot], fighter, *side.zone[slot + 1 :]))


def _destroy(side: Side[Card], slot: int) -> Side[Card]:
    destroyed = (*side.destroyed, _fighter(side, slot).card)
    return _put(side._replace(destroyed=destroyed), slot, None)
