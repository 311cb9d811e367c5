"""A view as the API sends it. A hidden card is null, and slots count from 1, as in actions."""

import re
from dataclasses import fields
from typing import Any

from cardbattle.rules import Card, Face, Fight, Fighter, Hidden, Side, View
from cardbattle.rules.events import Event
from gameportal.core.rules import Json


def as_json(view: View) -> Json:
    return {
        "turn": view.turn.number,
        "has_placed": view.turn.placed,
        "quiet_turns": view.turn.quiet,
        "sides": [_side(side) for side in view.sides],
        "events": [_event(event) for event in view.events],
    }


def _code(face: Face) -> str | None:
    return face.code if isinstance(face, Card) else None


def _side(side: Side[Face]) -> Json:
    return {
        "barriers": side.standing,
        "deck": len(side.deck),
        "hand": [_code(face) for face in side.hand],
        "zone": [fighter and _fighter(fighter) for fighter in side.zone],
        "destroyed": [card.code for card in side.destroyed],
    }


def _fighter(fighter: Fighter[Face]) -> Json:
    return fighter._asdict() | {"card": _code(fighter.card)}


def _event(event: Event) -> Json:
    kind = re.sub(r"\B(?=[A-Z])", "_", type(event).__name__).lower()
    return {"kind": kind} | {f.name: _value(f.name, getattr(event, f.name)) for f in fields(event)}


def _value(name: str, value: Any) -> Any:
    if isinstance(value, Fight):
        return {
            field.name: _value(field.name, getattr(value, field.name)) for field in fields(value)
        }
    if isinstance(value, Card | Hidden):
        return _code(value)
    return value + 1 if name in ("slot", "target") else value
