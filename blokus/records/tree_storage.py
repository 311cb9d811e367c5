"""Trees as JSON. Stored trees are kept for ever, so this format may only be added to.

A node is `[id, parent, move]`, followed by an object if it has anything else. The nodes are listed
as in a file, which gives the order of variations. A piece is its seat and its squares: `0e10,f10`.
"""

from typing import Any

from blokus.records.tree import Mark, Node, Piece, Tree
from gameportal.core.rules import Json


def dump_tree(tree: Tree) -> Json:
    return {"next": tree.next_id, "nodes": [_dump_node(node) for node in tree.walk()]}


def load_tree(data: Json) -> Tree:
    """Trusts what `dump_tree` made: no move is parsed or played."""
    nodes: dict[int, Node] = {}
    for node_id, parent, move, *rest in data["nodes"]:
        node = nodes[node_id] = Node(node_id, parent, move=_load_piece(move) if move else None)
        if rest:
            _load_rest(node, rest[0])
        if parent is not None:
            nodes[parent].children.append(node_id)
    return Tree(nodes, data["next"])


def _dump_node(node: Node) -> list[Any]:
    rest = {
        "removed": list(node.removed),
        "added": list(map(_dump_piece, node.added)),
        "turn": node.turn,
        "comment": node.comment,
        "mark": node.mark and node.mark.value,
        # A list, because PostgreSQL reorders an object's keys.
        "other": [[name, *values] for name, values in node.other.items()],
    }
    given = {name: value for name, value in rest.items() if value not in (None, "", [])}
    row = [node.id, node.parent, _dump_piece(node.move) if node.move else ""]
    return [*row, given] if given else row


def _load_rest(node: Node, rest: Json) -> None:
    node.removed = tuple(rest.get("removed", ()))
    node.added = tuple(map(_load_piece, rest.get("added", ())))
    node.turn = rest.get("turn")
    node.comment = rest.get("comment", "")
    node.mark = Mark(rest["mark"]) if "mark" in rest else None
    node.other = {name: values for name, *values in rest.get("other", ())}


def _dump_piece(piece: Piece) -> str:
    return f"{piece.seat}{piece.squares}"


def _load_piece(text: str) -> Piece:
    return Piece(int(text[0]), text[1:])
