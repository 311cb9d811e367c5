"""A review as the comments, marks and variations of a tree."""

from django.utils.translation import gettext as _

from blokus import records, rules
from blokus.records.tree import Mark, Tree
from gameportal.core.rules import SEATS
from gameportal.learning.coaches import coach_of
from gameportal.learning.models import Review
from gameportal.learning.reviews import Side
from gameportal.matches import archive
from gameportal.matches.table import Table


def tree_of(table: Table, review: Review | None) -> Tree:
    """The match alone, until its review is done."""
    tree, coach = records.tree_of(archive.record_of(table)), coach_of(table.game)
    moves = [node for node in tree.main_line() if node.move]
    for side in [Side(review, seat) for seat in SEATS] if review and review.is_done else ():
        for moment in side.mistakes:
            node, judged = moves[moment.ply - 1], moment.judgement
            cost = _("Cost: about %(cost)s.") % {"cost": coach.describe_cost(judged.cost)}
            idea = judged.fault.idea
            tree.set_comment(node.id, f"{coach.ideas[idea].fault}. {cost}" if idea else cost)
            tree.set_mark(node.id, Mark.BAD if moment in side.moments else Mark.DOUBTFUL)
            assert node.parent is not None
            better = tree.add_move(node.parent, rules.parse(judged.better))
            tree.set_comment(better.id, _("The computer's move."))
    return tree
