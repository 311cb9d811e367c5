"""The five actions and their notation. Slots count from 0 here and from 1 in text."""

from dataclasses import dataclass

from cardbattle.rules.cards import CARD_BY_CODE, Card
from gameportal.core.rules import MalformedActionError
from gameportal.core.text import Text

SLOTS = (0, 1, 2)
_SLOT_BY_NAME = {str(slot + 1): slot for slot in SLOTS}
_LONGEST_ACTION = 60


@dataclass(frozen=True, slots=True)
class Place:
    card: Card
    in_attack: bool
    slot: int


@dataclass(frozen=True, slots=True)
class Attack:
    slot: int
    target: int


@dataclass(frozen=True, slots=True)
class AttackBarrier:
    slot: int


@dataclass(frozen=True, slots=True)
class Switch:
    slot: int


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


Action = Place | Attack | AttackBarrier | Switch | EndTurn


def notate(action: Action) -> str:
    match action:
        case Place(card, in_attack, slot):
            return f"place {card.code} {'attack' if in_attack else 'defence'} {slot + 1}"
        case Attack(slot, target):
            return f"attack {slot + 1} {target + 1}"
        case AttackBarrier(slot):
            return f"barrier {slot + 1}"
        case Switch(slot):
            return f"switch {slot + 1}"
        case EndTurn():
            return "end"


def parse(text: str) -> Action:
    match text.lower().split() if len(text) <= _LONGEST_ACTION else []:
        case ["place", card, "attack" | "defence" | "defense" as position, slot]:
            return Place(parse_card(card), position == "attack", _parse_slot(slot))
        case ["attack", slot, target]:
            return Attack(_parse_slot(slot), _parse_slot(target))
        case ["barrier", slot]:
            return AttackBarrier(_parse_slot(slot))
        case ["switch", slot]:
            return Switch(_parse_slot(slot))
        case ["end"]:
            return EndTurn()
    raise MalformedActionError(
        "no_such_action",
        Text(
            "That is not an action. Actions look like “place 9C attack 1”, "
            "“place 2H defence 3”, “attack 1 2”, “barrier 1”, “switch 1” or “end”."
        ),
    )


def parse_card(text: str) -> Card:
    if card := CARD_BY_CODE.get(text.strip().upper()):
        return card
    raise MalformedActionError(
        "no_such_card",
        Text("“%(card)s” is not a card. Cards look like AC, 10D, QH or 7S.", card=text[:10]),
    )


def _parse_slot(text: str) -> int:
    if text in _SLOT_BY_NAME:
        return _SLOT_BY_NAME[text]
    raise MalformedActionError(
        "no_such_slot", Text("“%(slot)s” is not a slot from 1 to 3.", slot=text[:10])
    )
