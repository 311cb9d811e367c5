"""States as JSON. Snapshots are kept for ever, so this format may only be added to.

A card is one letter: a-m are the clubs from ace to king, n-z the diamonds, A-M the hearts and
N-Z the spades. A flag is 0 or 1.
"""

from collections.abc import Iterable
from string import ascii_letters
from typing import Any

from cardbattle.rules.cards import PACK, Card, Face
from cardbattle.rules.events import BrokeBarrier, EndedTurn, Event, Fought, Placed, Switched
from cardbattle.rules.fights import Fight
from cardbattle.rules.state import Fighter, Side, State, Turn
from gameportal.core.rules import Json, Outcome

_CARD = dict(zip(ascii_letters, PACK, strict=True))
_LETTER: dict[Face, str] = {card: letter for letter, card in _CARD.items()}


def dump(state: State) -> Json:
    return {
        "sides": [_dump_side(side) for side in state.sides],
        "turn": [int(field) for field in state.turn],
        "ply": state.ply,
        "events": " ".join(map(_dump_event, state.events)),
        "outcome": state.outcome and [state.outcome.winner, state.outcome.reason],
    }


def load(data: Json) -> State:
    first, second = data["sides"]
    number, placed, progress, quiet_before = data["turn"]
    events = data["events"].split()
    oldest = data["ply"] - len(events) + 1
    return State(
        (_load_side(first), _load_side(second)),
        Turn(number, bool(placed), bool(progress), quiet_before),
        tuple(_load_event(*numbered) for numbered in enumerate(events, oldest)),
        Outcome(*data["outcome"]) if data["outcome"] else None,
    )


def _letters(cards: Iterable[Card]) -> str:
    return "".join([_LETTER[card] for card in cards])


def _cards(letters: str) -> tuple[Card, ...]:
    return tuple([_CARD[letter] for letter in letters])


def _dump_side(side: Side[Card]) -> list[Any]:
    piles = side.barriers, side.hand, side.deck, side.destroyed
    return [side.standing, *map(_letters, piles), *map(_dump_fighter, side.zone)]


def _load_side(data: list[Any]) -> Side[Card]:
    barriers, hand, deck, destroyed = map(_cards, data[1:5])
    return Side(barriers, data[0], hand, deck, tuple(map(_load_fighter, data[5:])), destroyed)


def _dump_fighter(fighter: Fighter[Card] | None) -> str:
    if fighter is None:
        return ""
    return _LETTER[fighter.card] + "".join(["01"[flag] for flag in fighter[1:]])


def _load_fighter(text: str) -> Fighter[Card] | None:
    return Fighter(_CARD[text[0]], *[flag == "1" for flag in text[1:]]) if text else None


def _dump_event(event: Event) -> str:
    """A letter for the kind, the seat, then the event's own fields in order."""
    match event:
        case Placed(_, seat, slot, card, in_attack):
            return f"p{seat}{slot}{_LETTER[card]}{in_attack:d}"
        case Switched(_, seat, slot, card, in_attack):
            return f"s{seat}{slot}{_LETTER[card]}{in_attack:d}"
        case Fought(_, seat, slot, target, fight, was_face_down):
            cards = _LETTER[fight.attacker] + _LETTER[fight.target]
            return f"f{seat}{slot}{target}{cards}{fight.target_in_attack:d}{was_face_down:d}"
        case BrokeBarrier(_, seat, slot, card):
            return f"b{seat}{slot}{_LETTER[card]}"
        case EndedTurn(_, seat, drawn):
            return f"e{seat}{_LETTER[drawn] if drawn else ''}"


def _load_event(number: int, text: str) -> Event:
    seat = int(text[1])
    match [text[0], *text[2:]]:
        case ["e", *drawn]:
            return EndedTurn(number, seat, _CARD[drawn[0]] if drawn else None)
        case ["p", slot, card, in_attack]:
            return Placed(number, seat, int(slot), _CARD[card], in_attack == "1")
        case ["s", slot, card, in_attack]:
            return Switched(number, seat, int(slot), _CARD[card], in_attack == "1")
        case ["f", slot, target, attacker, defender, in_attack, was_face_down]:
            fight = Fight(_CARD[attacker], _CARD[defender], in_attack == "1")
            return Fought(number, seat, int(slot), int(target), fight, was_face_down == "1")
        case ["b", slot, card]:
            return BrokeBarrier(number, seat, int(slot), _CARD[card])
    raise ValueError(f"Stored event {number} is of no known kind.")
