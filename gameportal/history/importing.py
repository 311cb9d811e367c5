"""Reads an upload, which may be a zip, and stores each of its games once."""

import zlib
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO, Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.conf import settings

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
from gameportal.core.refusals import TooManyError
from gameportal.core.text import Text
from gameportal.games import GAMES, Game
from gameportal.matches import archive
from gameportal.models import Match
from gameportal.web.slow_work import READING

_ZIP_STARTS = b"PK\3\4", b"PK\5\6"
# What else a zip may hold, as the download of one's own data does.
_NOT_A_RECORD = ("unknown_format", "other_format", "empty", "no_game")


@dataclass
class Reading:
    games: list[tuple[Game[Any], Record]] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    # Why files of a zip that looked like records were left out.
    faults: list[Text] = field(default_factory=list)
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
    if not data.startswith(_ZIP_STARTS):
        return read_text(decode(data))
    try:
        with ZipFile(BytesIO(data)) as bundle:
            return _read_zip(bundle)
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise RecordError("bad_zip", Text("The zip is damaged, or has a password.")) from error


def _read_zip(bundle: ZipFile) -> Reading:
    # macOS adds a hidden twin of each file.
    entries = [e for e in bundle.infolist() if not (e.is_dir() or "/._" in f"/{e.filename}")]
    _check_size(entries)
    too_many = Text("The file holds more than %(limit)d games.", limit=MAX_ZIPPED_GAMES)
    games = Budget(MAX_ZIPPED_GAMES, too_many, "too_many_games")
    reading = Reading()
    zips, large, others = list[str](), list[str](), list[str]()
    for entry in entries:
        name = entry.filename.rpartition("/")[2][:120]
        if name.lower().endswith(".zip"):
            zips.append(name)
        elif entry.file_size > MAX_RECORD_BYTES:
            large.append(name)
        elif count := _read_member(reading, name, bundle.open(entry)):
            games.spend(count)
        else:
            others.append(name)
    left_out = _left_out(zips, large, others)
    if not reading.games:
        if reading.faults:
            raise RecordError("no_game", reading.faults[0])
        raise RecordError(
            "no_game", left_out[0] if zips or large else Text("The file holds no game.")
        )
    reading.notes += left_out + reading.faults[:3]
    return reading


def _check_size(entries: list[ZipInfo]) -> None:
    refusal = Text(
        "Unpacked, the zip is larger than %(limit)d KB.", limit=MAX_UNZIPPED_BYTES // 1000
    )
    size = Budget(MAX_UNZIPPED_BYTES, refusal)
    for entry in entries:
        is_unpacked = entry.file_size <= MAX_RECORD_BYTES
        size.spend(max(entry.file_size * is_unpacked, LEAST_UNZIPPED_BYTES))


def _read_member(reading: Reading, name: str, file: IO[bytes]) -> int:
    """The number of its games, which is 0 for a file that is no record."""
    try:
        with file, READING.turn():
            return reading.add(decode(file.read(MAX_RECORD_BYTES + 1)))
    except RecordError as error:
        if error.code in _NOT_A_RECORD:
            return 0
        cause = Text("%(file)s: %(cause)s", file=name, cause=error.text)
        if any(name.lower().endswith(f".{game.records.EXTENSION}") for game in GAMES.values()):
            raise RecordError(error.code, cause) from error
        # A read-me or a web page can look like the start of a record, so it refuses nothing.
        if error.code != "not_text":
            reading.faults.append(cause)
        return 0


def _left_out(zips: list[str], large: list[str], others: list[str]) -> list[Text]:
    def listed(names: list[str]) -> str:
        return ", ".join(map(short_line, names[:5])) + "…" * (len(names) > 5)

    notes = []
    if zips:
        notes.append(
            Text(
                "Unpack this zip, and import those inside it one at a time: %(names)s",
                names=listed(zips),
            )
        )
    if large:
        notes.append(
            Text(
                "These files are larger than %(limit)d KB, and were left out: %(names)s",
                limit=MAX_RECORD_BYTES // 1000,
                names=listed(large),
            )
        )
    if others:
        notes.append(
            Text(
                "These files hold no game that can be read, and were left out: %(names)s",
                names=listed(others),
            )
        )
    return notes


def store_all(games: list[tuple[Game[Any], Record]], player: Player) -> list[tuple[Match, bool]]:
    """The player's copy of each, and whether it is new."""
    _require_room(games, player)
    stored = []
    for game, record in games:
        # One at a time, so that a second press finds what the first has stored.
        with READING.turn():
            stored.append(archive.store_once(game, record, player))
    return stored


def _require_room(games: list[tuple[Game[Any], Record]], player: Player) -> None:
    """Games that are stored already need none, as on a second press."""
    most = settings.LIMITS.stored_imports
    room = max(most - player.created.filter(imported=True).count(), 0)
    if len(games) <= room:
        return
    for game, record in games:
        with READING.turn():
            room -= not archive.is_stored(game, record, player)
        if room < 0:
            text = Text("You can keep %(most)d imported games. Delete some first.", most=most)
            raise TooManyError("too_many_imports", text)
