"""An action with the cards that it involves, as the mover sees them."""

from collections.abc import Callable
from dataclasses import dataclass

from cardbattle.coach.choices import margin
from cardbattle.rules import Action, Attack, AttackBarrier, Card, Face, Place, Side, Switch, View

# From this value up, a card is high.
HIGH = 9


@dataclass(frozen=True)
class Deed:
    view: View
    action: Action

    @property
    def enemy(self) -> Side[Face]:
        return self.view.sides[1 - self.view.turn.seat]

    @property
    def card(self) -> Card | None:
        """The mover's own."""
        match self.action:
            case Place(card):
                return card
            case Attack(slot) | AttackBarrier(slot) | Switch(slot):
                fighter = self.view.sides[self.view.turn.seat].zone[slot]
                return fighter.card if fighter and isinstance(fighter.card, Card) else None
        return None

    @property
    def target(self) -> int | None:
        return self.action.target if isinstance(self.action, Attack) else None

    @property
    def is_a_guess(self) -> bool:
        return self.target is not None and self.target not in self.shown

    @property
    def in_attack(self) -> bool | None:
        """How it leaves a card that it places or turns."""
        match self.action:
            case Place(_, in_attack):
                return in_attack
            case Switch(slot):
                fighter = self.view.sides[self.view.turn.seat].zone[slot]
                return not (fighter and fighter.in_attack)
        return None

    @property
    def shown(self) -> dict[int, Card]:
        """The enemy's face-up cards, by slot."""
        return {n: f.card for n, f in enumerate(self.enemy.zone) if f and isinstance(f.card, Card)}

    @property
    def prey(self) -> list[int]:
        """The face-up cards that its card beats: the one that it attacks, or else any that it
        could attack in this turn."""
        if self.target is not None:
            return [slot for slot in self.facing(lambda lead: lead > 0) if slot == self.target]
        may_attack = self.in_attack and not self.view.turn.is_first
        return self.facing(lambda lead: lead > 0) if may_attack else []

    @property
    def trapped(self) -> list[int]:
        """The cards in attack that would fall if they attacked the one that it lays face down."""
        is_hidden = isinstance(self.action, Place) and not self.in_attack
        beaten = self.facing(lambda lead: lead > 0) if is_hidden else []
        return [slot for slot in beaten if (f := self.enemy.zone[slot]) and f.in_attack]

    def facing(self, fits: Callable[[int], bool]) -> list[int]:
        """The face-up cards against which its card's margin fits."""
        card = self.card
        return [slot for slot, other in self.shown.items() if card and fits(margin(card, other))]

    def needs_a_bonus(self, slot: int) -> bool:
        return bool(self.card and self.card.value <= self.shown[slot].value)
