"""Blokus Duo files. This module implements `gameportal.core.records.RecordFormat`."""

import re

from blokus.records import codes, sgf_reader
from blokus.records.sgf_syntax import GAME_START
from blokus.records.sgf_writer import write
from gameportal.core.records import Record, collect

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
    return collect(sgf_reader.games(text) if GAME_START.search(text) else codes.games(text))
