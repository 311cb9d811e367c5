"""The marks that a coach puts on the table. `drawing/context.py` draws them."""

from cardbattle.rules import Action, Attack, AttackBarrier, Card, Place, Switch
from gameportal.core.coaching import Mark


def of(action: Action) -> list[Mark]:
    """The cards of an action that was wrong."""
    match action:
        case Place(card):
            return [in_hand(card, "faulty")]
        case Attack(slot, target):
            return [own(slot, "faulty"), enemy(target, "faulty")]
        case AttackBarrier(slot) | Switch(slot):
            return [own(slot, "faulty")]
    return []


def in_hand(card: Card, kind: str = "ring") -> Mark:
    return Mark(kind, card.code)


def own(slot: int, kind: str = "ring") -> Mark:
    return Mark(kind, f"near-{slot}")


def enemy(slot: int, kind: str = "ring") -> Mark:
    return Mark(kind, f"far-{slot}")
