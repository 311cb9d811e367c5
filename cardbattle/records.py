"""BattleCard's JSON records. This module implements `gameportal.core.records.RecordFormat`."""

import datetime
import json
import re
from collections.abc import Iterator
from typing import Any

from cardbattle import rules
from cardbattle.rules.actions import parse_card
from gameportal.core.records import (
    DECLARED_ENDINGS,
    MAX_NESTING,
    Record,
    RecordError,
    bad_move,
    collect,
    short_line,
)
from gameportal.core.rules import SEATS, ActionError, Json, Outcome
from gameportal.core.text import Text

EXTENSION = "json"
MEDIA_TYPE = "application/json"
FORMAT = "cardbattle/1"

_START = re.compile(r'\{\s*"')
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[][{}]')
_SALT = re.compile(r"[0-9a-f]{0,128}")


def claims(text: str) -> bool:
    return bool(_START.search(text))


def write(record: Record) -> str:
    result = record.result
    fields = {
        "format": FORMAT,
        "players": record.players,
        "date": record.date and record.date.isoformat(),
        "result": result and {"winner": result.winner, "reason": result.reason},
        "seal": rules.seal(record.setup) or None,
        "salt": record.setup.get("salt"),
        "decks": record.setup["decks"],
        "actions": record.actions,
    }
    lines = [
        f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}"
        for name, value in fields.items()
        if value is not None
    ]
    return "{" + ",\n ".join(lines) + "}\n"


def read(text: str) -> list[Record]:
    _check_nesting(text)
    return collect(map(_record, _objects(text)))


def _check_nesting(text: str) -> None:
    depth, start = 0, _START.search(text)
    for token in _STRING_OR_BRACKET.finditer(text, start.start() if start else 0):
        depth = max(0, depth + (token[0] in ("[", "{")) - (token[0] in ("]", "}")))
        if depth > MAX_NESTING:
            raise RecordError(
                "too_deep",
                Text("The file nests more than %(limit)d levels deep.", limit=MAX_NESTING),
            )


def _objects(text: str) -> Iterator[Json]:
    """Each top-level object, whatever stands between them: a title, a comma, a new line."""
    position = 0
    while start := _START.search(text, position):
        try:
            fields, position = json.JSONDecoder(parse_int=float).raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            where = Text(
                "The JSON is broken at line %(line)d, column %(column)d.",
                line=error.lineno,
                column=error.colno,
            )
            raise RecordError("bad_json", where) from error
        yield _lowered(fields)


def _lowered(fields: Json) -> Json:
    return {name.strip().lower(): value for name, value in fields.items()}


def _record(fields: Json) -> Record:
    if (found := _line(fields.get("format")).lower()) != FORMAT:
        raise RecordError(
            "other_format",
            Text(
                "“format” is “%(found)s”. Only “%(known)s” can be read.", found=found, known=FORMAT
            ),
        )
    setup = _setup(fields)
    state, actions = rules.start(setup), []
    for number, written in enumerate(_texts(fields.get("actions"), "actions"), 1):
        try:
            action = rules.parse(written)
            state = rules.apply(state, action)
        except ActionError as error:
            raise bad_move(number, written, error.text) from error
        actions.append(rules.notate(action))
    first, second, *_ = [*_texts(fields.get("players") or [], "players"), "", ""]
    result = state.outcome or _declared_result(fields.get("result"))
    return Record(setup, tuple(actions), (_line(first), _line(second)), _date(fields), result)


def _setup(fields: Json) -> Json:
    decks = fields.get("decks")
    if not isinstance(decks, list) or len(decks) != len(SEATS):
        raise RecordError("bad_deck", Text("“decks” must hold two lists of cards."))
    setup: Json = {"decks": [_deck(number, deck) for number, deck in enumerate(decks, 1)]}
    salt, seal = (fields.get(name) for name in ("salt", "seal"))
    if isinstance(salt, str) and salt.strip() and _SALT.fullmatch(salt.strip().lower()):
        setup["salt"] = salt.strip().lower()
    if seal and str(seal).strip().lower() != rules.seal(setup):
        raise RecordError(
            "broken_seal",
            Text("The decks and the salt do not match the seal: the deal was changed."),
        )
    return setup


def _deck(number: int, written: Any) -> list[str]:
    try:
        cards = [parse_card(_line(code)) for code in _texts(written, "decks")]
    except ActionError as error:
        cause = Text("Deck %(number)d: %(cause)s", number=number, cause=error.text)
        raise RecordError("bad_deck", cause) from error
    if sorted(cards) != sorted(rules.PACK):
        wrong = next(card for card in rules.PACK if cards.count(card) != 1)
        raise RecordError(
            "bad_deck",
            Text(
                "Deck %(number)d must hold each card once, but holds %(card)s %(times)d times.",
                number=number,
                card=wrong.code,
                times=cards.count(wrong),
            ),
        )
    return [card.code for card in cards]


def _texts(value: Any, name: str) -> list[str]:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value
    raise RecordError("bad_field", Text("“%(name)s” must be a list of texts.", name=name))


def _line(value: Any) -> str:
    return short_line(value) if isinstance(value, str) else ""


def _date(fields: Json) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(_line(fields.get("date"))[:10])
    except ValueError:
        return None


def _declared_result(result: Any) -> Outcome | None:
    fields = _lowered(result) if isinstance(result, dict) else {}
    winner, reason = fields.get("winner"), _line(fields.get("reason")).lower()
    if reason == "agreed":
        return Outcome(None, reason)
    return (
        Outcome(SEATS.index(winner), reason)
        if reason in DECLARED_ENDINGS and winner in SEATS
        else None
    )
