"""A bare, mutable copy of the game that plays several times faster than the rules.

Cards are indexes into `PACK`. A test keeps it in step with the rules.
"""

from dataclasses import dataclass
from random import Random

from cardbattle.rules import (
    PACK,
    Action,
    Attack,
    AttackBarrier,
    Card,
    EndTurn,
    Face,
    Fight,
    Place,
    Side,
    Switch,
    View,
)
from cardbattle.rules.actions import SLOTS
from cardbattle.rules.secrecy import unseen
from cardbattle.rules.state import HAND_SIZE, QUIET_TURNS_TO_DRAW

# A step is (PLACE, card, in attack), (ATTACK, fighter, target), (BARRIER or SWITCH, fighter, 0)
# or END_TURN. Fighters are named by their place in the zone's list.
Step = tuple[int, int, int]
PLACE, ATTACK, BARRIER, SWITCH, END = range(5)
END_TURN = (END, 0, 0)

VALUE = [card.value for card in PACK]
MARGIN = [[Fight(attacker, target, True).margin for target in PACK] for attacker in PACK]
_INDEX = {card: index for index, card in enumerate(PACK)}


@dataclass(slots=True)
class Piece:
    card: int
    in_attack: bool
    face_up: bool
    may_switch: bool
    may_attack: bool
    slot: int = 0


@dataclass(slots=True)
class Half:
    barriers: int
    hand: list[int]
    # The next card to be drawn is last.
    deck: list[int]
    zone: list[Piece]

    def copy(self) -> "Half":
        zone = [
            Piece(p.card, p.in_attack, p.face_up, p.may_switch, p.may_attack) for p in self.zone
        ]
        return Half(self.barriers, self.hand[:], self.deck[:], zone)


@dataclass(slots=True)
class Sketch:
    # `own` is whoever is to move.
    own: Half
    enemy: Half
    turn: int
    may_place: bool
    quiet_turns: int
    is_over: bool = False

    def copy(self) -> "Sketch":
        return Sketch(
            self.own.copy(), self.enemy.copy(), self.turn, self.may_place, self.quiet_turns
        )

    def take(self, step: Step) -> None:
        kind, subject, detail = step
        own = self.own
        if kind == END:
            self._end_turn()
        elif kind == PLACE:
            own.hand.remove(subject)
            own.zone.append(Piece(subject, bool(detail), bool(detail), False, True))
            self.may_place, self.quiet_turns = False, -1
        elif kind == SWITCH:
            piece = own.zone[subject]
            piece.in_attack, piece.face_up, piece.may_switch = not piece.in_attack, True, False
        else:
            own.zone[subject].may_attack = own.zone[subject].may_switch = False
            if kind == BARRIER or self._fight(subject, detail):
                self.enemy.barriers -= 1
                self.is_over, self.quiet_turns = not self.enemy.barriers, -1

    def _fight(self, attacker: int, target: int) -> bool:
        """Returns whether a barrier falls."""
        defender = self.enemy.zone[target]
        margin = MARGIN[self.own.zone[attacker].card][defender.card]
        defender.face_up = True
        if margin or defender.in_attack:
            self.quiet_turns = -1
            if margin >= 0:
                del self.enemy.zone[target]
            if margin <= 0:
                del self.own.zone[attacker]
        return margin > 0 and defender.in_attack

    def _end_turn(self) -> None:
        for piece in self.own.zone:
            piece.may_switch = piece.may_attack = True
        self.own, self.enemy = self.enemy, self.own
        self.turn, self.may_place, self.quiet_turns = self.turn + 1, True, self.quiet_turns + 1
        if self.quiet_turns >= QUIET_TURNS_TO_DRAW:
            self.is_over = True
        elif len(self.own.hand) < HAND_SIZE:
            if self.own.deck:
                self.own.hand.append(self.own.deck.pop())
            else:
                self.own.barriers, self.is_over = 0, True

    def action(self, step: Step) -> Action:
        """The step in the rules' terms. Only for a sketch fresh from `guess`."""
        kind, subject, detail = step
        if kind == END:
            return EndTurn()
        if kind == PLACE:
            taken = {piece.slot for piece in self.own.zone}
            slot = next(slot for slot in (SLOTS[1], *SLOTS) if slot not in taken)
            return Place(PACK[subject], bool(detail), slot)
        slot = self.own.zone[subject].slot
        if kind == ATTACK:
            return Attack(slot, self.enemy.zone[detail].slot)
        return AttackBarrier(slot) if kind == BARRIER else Switch(slot)


def guess(view: View, rng: Random) -> Sketch:
    """One of the deals that fit all the cards that the mover has seen."""
    turn = view.turn
    own, enemy = (_guess_half(view.sides[seat], rng) for seat in (turn.seat, 1 - turn.seat))
    return Sketch(
        own, enemy, turn.number, not turn.placed, -1 if turn.progress else turn.quiet_before
    )


def _guess_half(side: Side[Face], rng: Random) -> Half:
    cards = [_INDEX[card] for card in unseen(side)]
    rng.shuffle(cards)

    def named(face: Face) -> int:
        return _INDEX[face] if isinstance(face, Card) else cards.pop()

    zone = [
        Piece(
            named(f.card),
            f.in_attack,
            f.face_up,
            not (f.placed or f.switched or f.attacked),
            not f.attacked,
            slot,
        )
        for slot, f in enumerate(side.zone)
        if f
    ]
    return Half(side.standing, [*map(named, side.hand)], [*map(named, side.deck)], zone)
