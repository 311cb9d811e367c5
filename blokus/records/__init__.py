"""Blokus Duo files. This module implements `gameportal.core.records.RecordFormat`."""

import re
from itertools import islice

from blokus.records import codes, sgf_reader
from blokus.records.sgf_syntax import GAME_START
from blokus.records.sgf_writer import write
from gameportal.core.records import MAX_GAMES_PER_FILE, MAX_RECORD_BYTES, Record, RecordError
from gameportal.core.text import Text

__all__ = ["EXTENSION", "MEDIA_TYPE", "claims", "read", "write"]

EXTENSION = "blksgf"
MEDIA_TYPE = "application/x-blokus-sgf"

_JSON_START = re.compile(r'\{\s*"')


def claims(text: str) -> bool:
    sgf, json = GAME_START.search(text), _JSON_START.search(text)
    # Either format can quote the other in a name or a comment, so the one that opens first wins.
    if json:
        return sgf is not None and sgf.start() < json.start()
    return sgf is not None or codes.has_moves(text)


def read(text: str) -> list[Record]:
    if len(text) > MAX_RECORD_BYTES:
        raise RecordError(
            "too_large",
            Text("The file is larger than %(limit)d KB.", limit=MAX_RECORD_BYTES // 1000),
        )
    games = sgf_reader.games(text) if GAME_START.search(text) else codes.games(text)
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
        raise RecordError("no_game", Text("The file holds no game of Blokus Duo."))
    if len(records) > MAX_GAMES_PER_FILE:
        raise RecordError(
            "too_many_games",
            Text("The file holds more than %(limit)d games.", limit=MAX_GAMES_PER_FILE),
        )
    return records
