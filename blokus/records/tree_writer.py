"""Writes a tree as Pentobi's `.blksgf`."""

from blokus import rules
from blokus.records.sgf_properties import COMMENT, REMOVE, TO_PLAY
from blokus.records.sgf_syntax import Properties, escape
from blokus.records.sgf_terms import (
    COLOURS,
    HALF_TURN,
    TURNED,
    VARIANT,
    starts_on_the_other_point,
    upside_down,
)
from blokus.records.tree import ROOT, Mark, Node, Tree

PROPERTY_OF_MARK = {
    Mark.VERY_GOOD: ("TE", "2"),
    Mark.GOOD: ("TE", "1"),
    Mark.INTERESTING: ("IT", ""),
    Mark.DOUBTFUL: ("DO", ""),
    Mark.BAD: ("BM", "1"),
    Mark.VERY_BAD: ("BM", "2"),
}
# SGF's labels, arrows and other drawings.
_DRAWINGS = frozenset(("AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TR", "VW"))


def write_tree(tree: Tree) -> str:
    turned = _is_written_turned(tree)
    parts: list[str] = []
    waiting: list[int | str] = [")\n", ROOT, "("]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            parts.append(item)
            continue
        node = tree.nodes[item]
        properties = _properties(node, turned=turned).items()
        parts += [";", *(f"{name}[{']['.join(values)}]" for name, values in properties), "\n"]
        for child in reversed(node.children):
            waiting += [")", child, "("] if len(node.children) > 1 else [child]
    return "".join(parts)


def has_drawings(tree: Tree) -> bool:
    """They name squares and are kept verbatim, so their tree stays the way up that it came."""
    return any(not _DRAWINGS.isdisjoint(node.other) for node in tree.nodes.values())


def _is_written_turned(tree: Tree) -> bool:
    if TURNED in tree.nodes[ROOT].other:
        return True
    pieces = (piece for node in tree.main_line() for piece in (*node.added, node.move) if piece)
    first = next(pieces, None)
    if first is None or has_drawings(tree):
        return False
    return starts_on_the_other_point([(first.seat, first.placement)])


def _properties(node: Node, *, turned: bool) -> Properties:
    def written(squares: str) -> str:
        return rules.notate(upside_down(rules.parse(squares))) if turned else squares

    properties: Properties = {}
    if node.parent is None:
        properties = {"GM": [VARIANT], "CA": ["UTF-8"]} | ({TURNED: [HALF_TURN]} if turned else {})
    if node.removed:
        properties[REMOVE] = list(map(written, node.removed))
    for piece in node.added:
        properties.setdefault(f"A{COLOURS[piece.seat]}", []).append(written(piece.squares))
    if node.turn is not None:
        properties[TO_PLAY] = [COLOURS[node.turn]]
    if node.move:
        properties[COLOURS[node.move.seat]] = [written(node.move.squares)]
    if node.mark:
        name, value = PROPERTY_OF_MARK[node.mark]
        properties[name] = [value]
    properties |= node.other
    if node.comment:
        properties[COMMENT] = [escape(node.comment)]
    return properties
