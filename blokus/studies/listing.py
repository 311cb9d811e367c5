"""A tree as a list of moves, with each variation after the move that it replaces."""

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from blokus.drawing.spoken import named
from blokus.records.tree import ROOT, Mark, Node, Tree

SIGNS = {
    Mark.VERY_GOOD: "!!",
    Mark.GOOD: "!",
    Mark.INTERESTING: "!?",
    Mark.DOUBTFUL: "?!",
    Mark.BAD: "?",
    Mark.VERY_BAD: "??",
}
# Deeper variations are not indented further.
_MOST_INDENTS = 6


def as_html(tree: Tree) -> str:
    """Built here, for a template would take a second over the largest tree. No text of a user's
    goes into it."""
    numbers: dict[int | None, int] = {None: 0}
    for node in tree.walk():
        numbers[node.id] = numbers[node.parent] + bool(node.move)
    parts: list[str] = []
    # The first node of what is left of a line, and the line's depth.
    waiting = [(tree.node(ROOT), 0, True)]
    while waiting:
        node, depth, is_listed = waiting.pop()
        line, rivals = [node] if is_listed else [], list[Node]()
        while node.children and not rivals:
            node, *rivals = map(tree.node, node.children)
            line.append(node)
        if rivals:
            waiting.append((node, depth, False))
            waiting += ((rival, depth + 1, True) for rival in reversed(rivals))
        if line:
            links = "".join(_link(each, numbers[each.id]) for each in line)
            parts.append(f'<p class="depth-{min(depth, _MOST_INDENTS)}">{links}</p>')
    return mark_safe("".join(parts))


def _link(node: Node, number: int) -> str:
    if node.move:
        sign = SIGNS[node.mark] if node.mark else ""
        label = f"{number}. {named(node.move.placement)}{sign}"
    else:
        label = _("Start") if node.parent is None else _("Set-up") if node.sets_up else "…"
    marks = (f"by-{node.move.seat}" if node.move else "") + " noted" * bool(node.comment)
    return (
        f'<a href="?at={node.id}" data-node="{node.id}" class="{marks}" tabindex="-1">{label}</a>'
    )
