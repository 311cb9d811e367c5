"""A game is one line: `nim: FIRST | SECOND | DATE | WINNER REASON | TAKES`, names URL-quoted."""

import datetime
import re
from urllib.parse import quote, unquote

from gameportal.core.records import (
    DECLARED_DRAWS,
    DECLARED_WINS,
    Record,
    RecordError,
    collect,
    short_line,
)
from gameportal.core.rules import ActionError, Outcome, states
from gameportal.core.text import Text
from tests.nim import rules

EXTENSION, MEDIA_TYPE = "nim", "text/plain"

_GAME = re.compile(r"^[^\S\n]*nim:(.*)", re.IGNORECASE | re.MULTILINE)


def claims(text):
    return bool(_GAME.search(text))


def write(record):
    result = record.result and f"{record.result.winner} {record.result.reason}"
    fields = *map(quote, record.players), record.date, result, " ".join(record.actions)
    return f"nim: {' | '.join(str(field or '') for field in fields)}\n"


def read(text):
    return collect(map(_record, _GAME.findall(text)))


def _record(line):
    try:
        first, second, date, result, takes = map(str.strip, line.split("|"))
        *_, final = states(rules, {}, takes.split())
        date = datetime.date.fromisoformat(date) if date else None
    except (ValueError, ActionError):
        raise RecordError("bad_nim", Text("This is not a game of Nim.")) from None
    winner, _, reason = result.lower().partition(" ")
    is_declared = reason in DECLARED_WINS + DECLARED_DRAWS
    declared = Outcome({"0": 0, "1": 1}.get(winner), reason) if is_declared else None
    players = short_line(unquote(first)), short_line(unquote(second))
    return Record({}, tuple(takes.split()), players, date, rules.outcome(final) or declared)
