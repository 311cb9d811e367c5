"""A study's title and players, on their way into a `.blksgf` file and out of one."""

from django.utils.text import slugify

from accounts.names import tidy
from blokus import records
from blokus.records.sgf_syntax import escape, unescape
from blokus.records.tree import ROOT, Tree
from blokus.studies.models import MAX_TITLE_LENGTH, Annotations, Study
from gameportal.core.records import RecordError
from gameportal.core.text import Text
from gameportal.matches import archive
from gameportal.models import Match
from gameportal.web.slow_work import READING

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


def drop_players(tree: Tree, *, with_event: bool = False) -> None:
    for name in (*_PLAYERS, *["EV", "RO"] * with_event):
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


def keep_annotations(text: str, matches: list[Match | None]) -> list[Text]:
    """A fault in a variation does not stop an import."""
    try:
        with READING.turn():
            trees = records.read_trees(text, skips_faults=True)
    except RecordError as error:
        return [Text("Variations and comments were left out. %(cause)s", cause=error.text)]
    notes = []
    for match, tree in zip(matches, trees, strict=True):
        if match:
            kept, dumped = Annotations.objects.filter(match=match.pk), records.dump_tree(tree)
            if any(earlier.tree != dumped for earlier in kept):
                notes.append(Text("This file's notes replace those that you imported before."))
            Annotations.objects.update_or_create(match_id=match.pk, defaults={"tree": dumped})
            notes += tree.notes
    return [*notes, Text("Variations and comments are kept: open the game as a study to see them.")]
