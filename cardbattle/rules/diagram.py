"""A position as plain text, secrets included."""

from collections.abc import Iterable

from cardbattle.rules.cards import Card
from cardbattle.rules.state import Fighter, State


def diagram(state: State) -> str:
    lines = []
    for name, side in zip(("First player", "Second player"), state.sides, strict=True):
        lines += [
            f"{name}: {side.standing} barriers, {len(side.deck)} cards in the deck",
            f"  Barriers:  {_codes(side.barriers[: side.standing])}",
            f"  Hand:      {_codes(side.hand)}",
            *(f"  Slot {n}:    {_fighter(fighter)}" for n, fighter in enumerate(side.zone, 1)),
            f"  Destroyed: {_codes(side.destroyed)}",
        ]
    return "\n".join(lines)


def _codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards) or "-"


def _fighter(fighter: Fighter[Card] | None) -> str:
    if fighter is None:
        return "-"
    position = "attack" if fighter.in_attack else "defence"
    return f"{fighter.card.code} in {position}{'' if fighter.face_up else ', face down'}"
