"""A saved game, apart from any file format or database."""

import datetime
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Protocol

from gameportal.core.rules import Json, Outcome
from gameportal.core.text import Text, UserError

MAX_RECORD_BYTES = 1_000_000
MAX_GAMES_PER_FILE = 100
MAX_NESTING = 200
MAX_NAME_LENGTH = 40

# The ways a match can end that its moves do not show.
DECLARED_ENDINGS = ("resigned", "time", "abandoned", "agreed")


@dataclass(frozen=True)
class Record:
    setup: Json
    actions: tuple[str, ...]
    players: tuple[str, str] = ("", "")
    date: datetime.date | None = None
    # The rules' outcome, a declared ending, or None for an unfinished game.
    result: Outcome | None = None
    # What the reader left out, for the person who imports.
    notes: tuple[Text, ...] = field(default=(), compare=False)


class RecordError(UserError):
    """A file cannot be read as a game."""


class RecordFormat(Protocol):
    """A game's files. A module can implement this."""

    EXTENSION: str
    MEDIA_TYPE: str

    def claims(self, text: str) -> bool:
        """Whether the text looks like one of this game's files, even a broken one."""

    def read(self, text: str) -> list[Record]:
        """Every game in the text, checked against the rules. Raises RecordError."""

    def write(self, record: Record) -> str: ...


def collect(games: Iterable[Record]) -> list[Record]:
    """A file's games as they are read, within the limit. An error names the game it is in."""
    records: list[Record] = []
    try:
        for record in islice(games, MAX_GAMES_PER_FILE + 1):
            records.append(record)
    except RecordError as error:
        if not records:
            raise
        where = Text("Game %(number)d: %(cause)s", number=len(records) + 1, cause=error.text)
        raise RecordError(error.code, where) from error
    if not records:
        raise RecordError("no_game", Text("The file holds no game."))
    if len(records) > MAX_GAMES_PER_FILE:
        raise RecordError(
            "too_many_games",
            Text("The file holds more than %(limit)d games.", limit=MAX_GAMES_PER_FILE),
        )
    return records


def short_line(text: str) -> str:
    """A file's text as one short line, fit to be shown."""
    line = " ".join(text.split())[:MAX_NAME_LENGTH]
    return "".join(char for char in line if unicodedata.category(char) not in ("Cc", "Cs")).strip()


def bad_move(number: int, move: str, cause: Text) -> RecordError:
    return RecordError(
        "bad_move",
        Text(
            "Move %(number)d (%(move)s): %(cause)s",
            number=number,
            move=short_line(move),
            cause=cause,
        ),
    )
