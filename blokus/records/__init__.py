"""Blokus Duo files. This module implements `gameportal.core.records.RecordFormat`."""

import re

from blokus.records import codes, sgf_reader, squares, tree_reader
from blokus.records.sgf_syntax import GAME_START
from blokus.records.sgf_writer import write
from blokus.records.tree import Tree
from blokus.records.tree_storage import dump_tree, load_tree
from blokus.records.tree_writer import write_tree
from gameportal.core.records import Record, collect

__all__ = [
    "EXTENSION",
    "MEDIA_TYPE",
    "claims",
    "dump_tree",
    "load_tree",
    "read",
    "read_trees",
    "tree_of",
    "write",
    "write_tree",
]

EXTENSION = "blksgf"
MEDIA_TYPE = "application/x-blokus-sgf"

_JSON_START = re.compile(r'\{\s*"')


def claims(text: str) -> bool:
    sgf, json = GAME_START.search(text), _JSON_START.search(text)
    # Either format can quote the other in a name or a comment, so the one that opens first wins.
    if json:
        return sgf is not None and sgf.start() < json.start()
    return sgf is not None or codes.has_moves(text) or squares.has_moves(text)


def read(text: str) -> list[Record]:
    if GAME_START.search(text):
        return collect(sgf_reader.games(text))
    return collect(codes.games(text) if codes.has_moves(text) else squares.games(text))


def read_trees(text: str, *, skips_faults: bool = False) -> list[Tree]:
    """Every game in the text, with its variations and remarks. Raises RecordError, though
    `skips_faults` makes a faulty side line only a note."""
    if GAME_START.search(text):
        return collect(tree_reader.trees(text, skips_faults=skips_faults))
    return [tree_of(record) for record in read(text)]


def tree_of(record: Record) -> Tree:
    (tree,) = tree_reader.trees(write(record))
    tree.notes = record.notes
    return tree
