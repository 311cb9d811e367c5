"""BattleCard's JSON records. This module implements `gameportal.core.records.RecordFormat`."""

import datetime
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

from cardbattle import rules
from cardbattle.rules.actions import parse_card
from gameportal.core.notes import Notes
from gameportal.core.records import (
    DECLARED_DRAWS,
    DECLARED_WINS,
    MAX_EVENT_LENGTH,
    MAX_NESTING,
    Budget,
    Record,
    RecordError,
    bad_move,
    collect,
    move_budget,
    short_line,
)
from gameportal.core.rules import SEATS, ActionError, Json, Outcome
from gameportal.core.text import Text

EXTENSION = "json"
MEDIA_TYPE = "application/json"
FORMAT = "cardbattle/1"
# In one file. The rule against stalling ends any one game well before this.
MAX_ACTIONS = 30_000

# A JSON object is read as a tuple of pairs, which shows a key that is given twice.
_Pairs = tuple[tuple[str, Any], ...]
_DECODER = json.JSONDecoder(parse_int=float, object_pairs_hook=tuple)
_KEYS = (
    *("format", "event", "round", "players", "date", "result", "ending"),
    *("seal", "salt", "decks", "actions"),
)
_START = re.compile(r'\{\s*+"')
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++')
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
_SALT = re.compile(r"[0-9a-f]{0,128}")


def claims(text: str) -> bool:
    return bool(_START.search(text))


def write(record: Record) -> str:
    result = record.result
    fields = {
        "format": FORMAT,
        "event": record.event or None,
        "round": record.round or None,
        "players": record.players,
        "date": record.date and record.date.isoformat(),
        "result": result and {"winner": result.winner, "reason": result.reason},
        "ending": record.called_off or None,
        "seal": rules.seal(record.setup) or None,
        "salt": record.setup.get("salt"),
        "decks": record.setup["decks"],
        "actions": [*record.setup.get("opening", ()), *record.actions],
    }
    lines = [
        f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}"
        for name, value in fields.items()
        if value is not None
    ]
    return "{" + ",\n ".join(lines) + "}\n"


def read(text: str) -> list[Record]:
    budget = move_budget(MAX_ACTIONS)
    return collect(_record(pairs, after, budget) for pairs, after in _objects(text))


def _objects(text: str) -> Iterator[tuple[_Pairs, str]]:
    """Each top-level object, with whatever stands between it and the next."""
    start = _START.search(text)
    while start:
        try:
            pairs, end = _DECODER.raw_decode(text, start.start())
        except RecursionError:
            raise _too_deep() from None
        except json.JSONDecodeError as error:
            _check_nesting(text[start.start() : error.pos])
            where = Text(
                "The JSON is broken at line %(line)d, column %(column)d.",
                line=error.lineno,
                column=error.colno,
            )
            raise RecordError("bad_json", where) from error
        _check_nesting(text[start.start() : end])
        start = _START.search(text, end)
        yield pairs, text[end : start.start() if start else None]


def _check_nesting(text: str) -> None:
    changes = map(_DEPTH_CHANGE.__getitem__, _ALL_BUT_BRACKETS.sub("", text))
    if max(accumulate(changes), default=0) > MAX_NESTING:
        raise _too_deep()


def _too_deep() -> RecordError:
    return RecordError(
        "too_deep", Text("The file nests more than %(limit)d levels deep.", limit=MAX_NESTING)
    )


def _lowered(pairs: _Pairs) -> Json:
    return {name.strip().lower(): value for name, value in pairs}


def _record(pairs: _Pairs, after: str, budget: Budget) -> Record:
    fields, notes = _lowered(pairs), Notes()
    _check_format(_line(fields.get("format")).lower())
    setup = _setup(fields)
    state, actions = rules.start(setup), []
    listed = _texts(fields.get("actions"), "actions")
    budget.spend(len(listed))
    for number, written in enumerate(listed, 1):
        try:
            action = rules.parse(written)
            state = rules.apply(state, action)
        except ActionError as error:
            raise bad_move(number, written, error.text) from error
        actions.append(rules.notate(action))

    names = _texts(fields.get("players") or [], "players")
    first, second = map(notes.name, [*names, "", ""][: len(SEATS)])
    if len(names) > len(SEATS):
        notes.add(Text("Only the first two players were read."))
    written_event = fields.get("event")
    event = notes.name(
        written_event if isinstance(written_event, str) else _shown(written_event), MAX_EVENT_LENGTH
    )
    date = _date(fields.get("date"), notes)
    result = _result(fields.get("result"), state.outcome, notes)
    called_off = notes.called_off(_shown(fields.get("ending")), result)
    if fields.get("salt") and "salt" not in setup:
        notes.add(Text("The salt was left out: it must be at most 128 hexadecimal digits."))
    counts = Counter(name.strip().lower() for name, _ in pairs)
    notes.repeated(name for name in _KEYS if counts[name] > 1)
    notes.unread(name for name in fields if name not in _KEYS)
    notes.outside(after.strip("[], \t\n"))
    record = Record(setup, tuple(actions), (first, second), date, result, notes.all, called_off)
    return replace(record, event=event, round=_shown(fields.get("round")))


def _check_format(found: str) -> None:
    if not found:
        cause = Text("The file does not name its “format”, such as “%(known)s”.", known=FORMAT)
        raise RecordError("other_format", cause)
    if found != FORMAT:
        raise RecordError(
            "other_format",
            Text(
                "“format” is “%(found)s”. Only “%(known)s” can be read.", found=found, known=FORMAT
            ),
        )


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
    codes = _texts(written, "decks")
    # A deck that is only a little too long is better told which card it repeats.
    if len(codes) > 2 * len(rules.PACK):
        cause = Text(
            "Deck %(number)d has %(count)d cards, not 52.", number=number, count=len(codes)
        )
        raise RecordError("bad_deck", cause)
    if not all(map(_line, codes)):
        raise RecordError("bad_deck", Text("Deck %(number)d has a blank card.", number=number))
    try:
        cards = [parse_card(_line(code)) for code in codes]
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


def _shown(value: Any) -> str:
    """Any value as a short line, or "" for one that says nothing."""
    if value is None or isinstance(value, str):
        return _line(value)
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return json.dumps(value)
    parts = [pair[1] for pair in value[:2]] if isinstance(value, tuple) else value[:2]
    plain = [_shown(part) for part in parts if not isinstance(part, list | tuple)]
    return short_line(", ".join(filter(None, plain))) or ("…" if value else "")


def _date(value: Any, notes: Notes) -> datetime.date | None:
    written = _shown(value)
    try:
        date = datetime.date.fromisoformat(written[:10])
    except ValueError:
        date = None
    return notes.date(written, date, rest=written[10:])


def _result(value: Any, played: Outcome | None, notes: Notes) -> Outcome | None:
    fields = _lowered(value) if isinstance(value, tuple) else {}
    if played is None:
        return notes.declared_result(_shown(value), _declared_result(fields))
    reason = _line(fields.get("reason")).lower() or played.reason
    if not fields or (fields.get("winner"), reason) != (played.winner, played.reason):
        winner = "" if played.winner is None else f"{played.winner}, "
        notes.overruled_result(_shown(value), winner + played.reason)
    return played


def _declared_result(fields: Json) -> Outcome | None:
    winner, reason = fields.get("winner"), _line(fields.get("reason")).lower()
    if reason in DECLARED_WINS and winner in SEATS:
        return Outcome(SEATS.index(winner), reason)
    return Outcome(None, reason) if reason in DECLARED_DRAWS else None
