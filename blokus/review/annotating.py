"""A review as the comments, marks and variations of a tree."""

from django.utils.translation import gettext as _

from blokus import records
from blokus.models import Review
from blokus.records.tree import Mark, Tree
from blokus.review import mistakes
from gameportal.matches import archive
from gameportal.matches.table import Table


def tree_of(table: Table, review: Review | None) -> Tree:
    """The match alone, until its review is done."""
    tree = records.tree_of(archive.record_of(table))
    moves = [node for node in tree.main_line() if node.move]
    for mistake in mistakes.found_by(review, table.history()) if review and review.is_done else ():
        node = moves[mistake.ply - 1]
        words = [mistakes.chances_in_words(mistake), *mistakes.changes_in_words(mistake)]
        tree.set_comment(node.id, "\n".join(words))
        tree.set_mark(node.id, Mark.BAD if mistake.is_grave else Mark.DOUBTFUL)
        assert node.parent is not None
        better = tree.add_move(node.parent, mistake.better)
        tree.set_comment(better.id, _("The computer's move."))
    return tree
