"""Reads an upload, which may be a zip, and stores each of its games once."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from accounts.models import Player
from gameportal.core.decoding import decode
from gameportal.core.records import (
    LEAST_UNZIPPED_BYTES,
    MAX_RECORD_BYTES,
    MAX_UNZIPPED_BYTES,
    MAX_ZIPPED_GAMES,
    Budget,
    Record,
    RecordError,
    short_line,
)
from gameportal.core.text import Text
from gameportal.games import Game
from gameportal.matches import archive
from gameportal.models import Match
from gameportal.web.slow_work import READING

_ZIP_START = b"PK"
# What else a zip may hold, as the download of one's own data does.
_NOT_A_RECORD = ("unknown_format", "other_format", "not_text", "empty", "no_game")


@dataclass
class Reading:
    games: list[tuple[Game[Any], Record]] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    # Each text that has more than a match can keep, and where its games are in the list.
    annotated: list[tuple[str, slice]] = field(default_factory=list)

    def add(self, text: str) -> int:
        game, records = archive.read(text)
        if any(record.is_annotated for record in records):
            self.annotated.append((text, slice(len(self.games), len(self.games) + len(records))))
        self.games += [(game, record) for record in records]
        for record in records:
            kept = record.kept_by_a_study if record.is_annotated else ()
            self.notes += [note for note in record.notes if note not in kept]
        return len(records)


def read_text(text: str) -> Reading:
    with READING.turn():
        (reading := Reading()).add(text)
    return reading


def read_file(data: bytes) -> Reading:
    """Raises RecordError if any record in it is faulty."""
    if not data.startswith((_ZIP_START + b"\3\4", _ZIP_START + b"\5\6")):
        return read_text(decode(data))
    reading, others = Reading(), []
    too_many = Text("The file holds more than %(limit)d games.", limit=MAX_ZIPPED_GAMES)
    games = Budget(MAX_ZIPPED_GAMES, too_many, "too_many_games")
    for name, content in _members(data):
        try:
            with READING.turn():
                count = reading.add(decode(content))
        except RecordError as error:
            if error.code not in _NOT_A_RECORD:
                cause = Text("%(file)s: %(cause)s", file=name, cause=error.text)
                raise RecordError(error.code, cause) from error
            others.append(short_line(name))
        else:
            games.spend(count)
    if not reading.games:
        raise RecordError("no_game", Text("The file holds no game."))
    if others:
        names = ", ".join(others[:5]) + "…" * (len(others) > 5)
        reading.notes.append(
            Text("These files hold no game, and were left out: %(names)s", names=names)
        )
    return reading


def _members(data: bytes) -> Iterator[tuple[str, bytes]]:
    too_large = Text(
        "Unpacked, the zip is larger than %(limit)d KB.", limit=MAX_UNZIPPED_BYTES // 1000
    )
    size = Budget(MAX_UNZIPPED_BYTES, too_large)
    try:
        with ZipFile(BytesIO(data)) as bundle:
            # macOS adds a hidden twin of each file.
            entries = [
                e for e in bundle.infolist() if not (e.is_dir() or "__MACOSX/" in e.filename)
            ]
            if any(entry.filename.lower().endswith(".zip") for entry in entries):
                cause = Text("This zip holds other zips. Unpack it, and import them one at a time.")
                raise RecordError("nested_zip", cause)
            for entry in entries:
                size.spend(max(entry.file_size, LEAST_UNZIPPED_BYTES))
            for entry in entries:
                with bundle.open(entry) as member:
                    yield entry.filename.rpartition("/")[2][:120], member.read(MAX_RECORD_BYTES + 1)
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise RecordError("bad_zip", Text("The zip is damaged, or has a password.")) from error


def store_once(game: Game[Any], record: Record, player: Player) -> tuple[Match, bool]:
    """The player's copy of the record, and whether it is new."""
    # One at a time, so that a second press finds what the first has stored.
    with READING.turn():
        alike = player.created.filter(
            imported=True,
            game=game.slug,
            ply=len(record.actions),
            played_on=record.date,
            seal=game.seal(record.setup),
        )
        as_stored = replace(record, players=archive.stored_names(record))
        for match, stored in archive.records_of(list(alike)):
            if stored == as_stored:
                return match, False
        return archive.store(game, record, player), True
