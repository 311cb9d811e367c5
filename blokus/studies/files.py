"""A study's title and players, on their way into a `.blksgf` file and out of one."""

from django.utils.text import slugify

from accounts.names import tidy
from blokus import records
from blokus.records.sgf_syntax import escape, unescape
from blokus.records.tree import ROOT, Tree
from blokus.studies.models import MAX_TITLE_LENGTH, Study
from gameportal.matches import archive

_TITLE, _PLAYERS = "GN", ("PB", "PW")


def titled(text: str) -> str:
    return tidy(text)[:MAX_TITLE_LENGTH]


def take_title(tree: Tree) -> str:
    """One that is too long for a study also stays in the tree, whole."""
    written = unescape(tree.node(ROOT).other.get(_TITLE, [""])[0])
    if titled(written) == tidy(written):
        drop_title(tree)
    return titled(written)


def drop_title(tree: Tree) -> None:
    tree.node(ROOT).other.pop(_TITLE, None)


def drop_players(tree: Tree) -> None:
    for name in _PLAYERS:
        tree.node(ROOT).other.pop(name, None)


def as_file(study: Study) -> tuple[str, str]:
    """Its name and its text."""
    tree, title = records.load_tree(study.tree), study.title or study.players
    about = {_TITLE: title}
    if match := study.match:
        about |= zip(_PLAYERS, archive.names(match, match.seats.order_by("number")), strict=True)
    root = tree.node(ROOT)
    root.other = {name: [escape(text)] for name, text in about.items() if text} | root.other
    name = slugify(title, allow_unicode=True) or f"study-{study.code}"
    return f"{name}.{records.EXTENSION}", records.write_tree(tree)
