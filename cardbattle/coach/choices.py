"""A seat's real choices, and what it can work out about the cards that it has not seen."""

from cardbattle import rules
from cardbattle.rules import Action, Card, Face, Fight, Place, Side, State, View
from cardbattle.rules.secrecy import unseen


def distinct(position: State | View) -> list[Action]:
    """The legal actions, with each card placed in only one of the free slots."""
    zone = position.sides[position.turn.seat].zone
    free = next((slot for slot in (1, 0, 2) if not zone[slot]), None)
    return [a for a in rules.legal(position) if not isinstance(a, Place) or a.slot == free]


def is_same(one: Action, other: Action) -> bool:
    if isinstance(one, Place) and isinstance(other, Place):
        return (one.card, one.in_attack) == (other.card, other.in_attack)
    return one == other


def margin(card: Card, other: Card) -> int:
    """Positive if the first wins, whichever attacks."""
    return Fight(card, other, True).margin


def share_beaten(card: Card, enemy: Side[Face]) -> float:
    """Of the enemy's unseen cards."""
    cards = unseen(enemy)
    return sum(margin(card, other) > 0 for other in cards) / len(cards)
