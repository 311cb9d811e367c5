"""A saved game, apart from any file format or database."""

import datetime
from dataclasses import dataclass, field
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


def bad_move(number: int, move: str, cause: Text) -> RecordError:
    return RecordError(
        "bad_move",
        Text("Move %(number)d (%(move)s): %(cause)s", number=number, move=move[:40], cause=cause),
    )
