"""A saved game, apart from any file format or database."""

import datetime
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from gameportal.core.rules import Json, Outcome
from gameportal.core.text import Text, UserError, is_printable

MAX_RECORD_BYTES = 1_000_000
MAX_REPLAYED_BYTES = 20_000_000
MAX_GAMES_PER_FILE = 100
MAX_ZIPPED_GAMES, MAX_UNZIPPED_BYTES = 1000, 5_000_000
# What any file in a zip counts as, since an empty one costs work too.
LEAST_UNZIPPED_BYTES = 2000
MAX_NESTING = 200
MAX_NAME_LENGTH, MAX_EVENT_LENGTH = 40, 60

# The ways a match can end that its moves do not show.
DECLARED_WINS = ("resigned", "time", "abandoned", "banned", "adjudicated")
DECLARED_DRAWS = ("agreed", "round_ended", "adjudicated")
# The ways a match can be called off, with no result.
CALLED_OFF = ("aborted", "cancelled", "declined", "expired", "stopped", "annulled", "unplayed")

_Game = TypeVar("_Game")
_limited = ContextVar("limited", default=True)


@dataclass(frozen=True)
class Record:
    setup: Json
    actions: tuple[str, ...]
    players: tuple[str, str] = ("", "")
    date: datetime.date | None = None
    # The rules' outcome, a declared ending, or None for an unfinished game.
    result: Outcome | None = None
    # What the reader left out or overruled, for the person who imports.
    notes: tuple[Text, ...] = field(default=(), compare=False)
    # One of CALLED_OFF, for a match that is over and has no result.
    called_off: str = ""
    # Whether its file had variations, comments or marks, which a study would keep.
    is_annotated: bool = field(default=False, compare=False)
    # Those of the notes that do not hold for a study.
    kept_by_a_study: tuple[Text, ...] = field(default=(), compare=False)
    # They do not make it another game, since an older file of the same one may lack them.
    event: str = field(default="", compare=False)
    round: str = field(default="", compare=False)


class RecordError(UserError):
    """A file cannot be read as a game."""


class LimitError(RecordError):
    """The file as a whole is too much, so no one game in it is to blame."""


class Budget:
    """Counts one kind of work on one file, and refuses the file before it does too much."""

    def __init__(self, limit: int, refusal: Text, code: str = "too_large") -> None:
        self._left = limit if _limited.get() else float("inf")
        self._refusal = code, refusal

    def spend(self, amount: int = 1) -> None:
        self._left -= amount
        if self._left < 0:
            raise LimitError(*self._refusal)


class RecordFormat(Protocol):
    """A game's files. A module can implement this."""

    EXTENSION: str
    MEDIA_TYPE: str

    def claims(self, text: str) -> bool:
        """Whether the text looks like one of this game's files, even a broken one."""

    def read(self, text: str) -> list[Record]:
        """Every game in the text, checked against the rules. Raises RecordError."""

    def write(self, record: Record) -> str: ...


def most_bytes() -> int:
    return MAX_RECORD_BYTES if _limited.get() else MAX_REPLAYED_BYTES


@contextmanager
def generous_limits() -> Iterator[None]:
    """For a command on one's own files: a far larger size, and any number of games and moves."""
    token = _limited.set(False)
    try:
        yield
    finally:
        _limited.reset(token)


def move_budget(limit: int) -> Budget:
    return Budget(limit, Text("The file holds more than %(limit)d moves.", limit=limit))


def collect(games: Iterable[_Game]) -> list[_Game]:
    """A file's games as they are read, within the limit. An error names the game it is in."""
    too_many = Text("The file holds more than %(limit)d games.", limit=MAX_GAMES_PER_FILE)
    budget = Budget(MAX_GAMES_PER_FILE, too_many, "too_many_games")
    collected: list[_Game] = []
    try:
        for game in games:
            budget.spend()
            collected.append(game)
    except RecordError as error:
        if not collected or isinstance(error, LimitError):
            raise
        where = Text("Game %(number)d: %(cause)s", number=len(collected) + 1, cause=error.text)
        raise RecordError(error.code, where) from error
    if not collected:
        raise RecordError("no_game", Text("The file holds no game."))
    return collected


def short_line(text: str, most: int = MAX_NAME_LENGTH) -> str:
    """A file's text as one short line, fit to be shown."""
    line = " ".join(text.split(maxsplit=most))[:most]
    return "".join(filter(is_printable, line)).strip()


def bad_move(number: int, move: str, cause: Text) -> RecordError:
    if shown := short_line(move):
        text = Text("Move %(number)d (%(move)s): %(cause)s", number=number, move=shown, cause=cause)
    else:
        text = Text("Move %(number)d: %(cause)s", number=number, cause=cause)
    return RecordError("bad_move", text)
