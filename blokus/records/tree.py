"""A game with its variations and remarks, and the ways to edit it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from blokus import rules
from blokus.records.referee import played
from blokus.records.setups import with_added, with_removed
from blokus.records.sgf_properties import MARKS, bad_setup_piece
from blokus.records.sgf_syntax import Properties
from blokus.rules import VIOLET, Placement, State
from gameportal.core.records import MAX_NESTING, RecordError
from gameportal.core.rules import ActionError
from gameportal.core.text import Text

# Together these keep any tree's file within the limits on reading one.
MAX_NODES = 5_000
MAX_DEPTH = MAX_NESTING
MAX_COMMENT_LENGTH = 10_000
MAX_TEXT_LENGTH = 150_000

ROOT = 0

TOO_MANY_NODES = Text("A study can hold at most %(limit)d positions.", limit=MAX_NODES)
TOO_MUCH_TEXT = Text(
    "A study can hold at most %(limit)d characters of comments and other details.",
    limit=MAX_TEXT_LENGTH,
)
_LINE_END = re.compile(r"\r\n?")
# What a text file or a database cannot hold.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufeff]")


class Mark(StrEnum):
    VERY_GOOD = "very_good"
    GOOD = "good"
    INTERESTING = "interesting"
    DOUBTFUL = "doubtful"
    BAD = "bad"
    VERY_BAD = "very_bad"


class Piece(NamedTuple):
    """Its squares stay as `rules.notate` wrote them, so that loading a tree parses nothing."""

    seat: int
    squares: str

    @property
    def placement(self) -> Placement:
        return rules.parse(self.squares)


@dataclass(slots=True)
class Node:
    """Its steps apply in this order: `removed`, `added`, `turn`, `move`. It may have none."""

    id: int = ROOT
    parent: int | None = None
    # The main line first.
    children: list[int] = field(default_factory=list)
    removed: tuple[str, ...] = ()
    added: tuple[Piece, ...] = ()
    turn: int | None = None
    move: Piece | None = None
    comment: str = ""
    mark: Mark | None = None
    # Every other property, with its values escaped as in the file.
    other: Properties = field(default_factory=dict)

    @property
    def sets_up(self) -> bool:
        return bool(self.removed or self.added) or self.turn is not None

    @property
    def text_length(self) -> int:
        """What counts towards MAX_TEXT_LENGTH."""
        values = [*self.removed, *(piece.squares for piece in self.added)]
        values += [value for values in self.other.values() for value in values]
        return len(self.comment) + sum(map(len, self.other)) + sum(len(v) + 2 for v in values)

    def set_up(self, state: State) -> State:
        """The state before the node's move, from that of its parent. Raises RecordError."""
        if not self.sets_up:
            return state
        for squares in self.removed:
            state = with_removed(state, rules.parse(squares))
        for piece in self.added:
            try:
                state = with_added(state, piece.seat, piece.placement)
            except ActionError as error:
                raise bad_setup_piece(piece.squares, error) from error
        turn = (state.turn or VIOLET) if self.turn is None else self.turn
        return replace(state, preset=len(state.placed)).offered_to(turn)

    def play(self, state: State) -> State:
        """The state after the node's move, if it has one. Raises ActionError."""
        return played(state, self.move.seat, self.move.placement) if self.move else state


@dataclass
class Tree:
    """An id is never reused. An edit that is refused raises a UserError and changes nothing."""

    nodes: dict[int, Node] = field(default_factory=lambda: {ROOT: Node()})
    next_id: int = ROOT + 1
    # What the reader left out, for the person who imports.
    notes: tuple[Text, ...] = field(default=(), compare=False)

    def node(self, node_id: int) -> Node:
        if node_id not in self.nodes:
            raise RecordError("no_such_node", Text("That move is no longer in the study."))
        return self.nodes[node_id]

    def walk(self, start: int = ROOT) -> Iterator[Node]:
        """The node, then each of its variations in turn, as a file lists them."""
        waiting = [self.node(start)]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += (self.nodes[child] for child in reversed(node.children))

    def path(self, node_id: int) -> list[Node]:
        """From the root to the node."""
        path = [self.node(node_id)]
        while (parent := path[-1].parent) is not None:
            path.append(self.nodes[parent])
        return path[::-1]

    def main_line(self, start: int = ROOT) -> list[Node]:
        line = [self.node(start)]
        while line[-1].children:
            line.append(self.nodes[line[-1].children[0]])
        return line

    def state_at(self, node_id: int) -> State:
        state = State()
        for node in self.path(node_id):
            state = node.play(node.set_up(state))
        return state

    def add_move(self, parent_id: int, placement: Placement) -> Node:
        """The node that plays this next: a new last variation, unless there already is one."""
        state = self.state_at(parent_id)
        seat, _ = rules.apply(state, placement).placed[-1]
        move = Piece(seat, rules.notate(placement))
        for child in map(self.node, self.nodes[parent_id].children):
            if child.move == move and not child.sets_up:
                return child
        check_depth(len(self.path(parent_id)) + 1)
        if len(self.nodes) >= MAX_NODES:
            raise RecordError("too_large", TOO_MANY_NODES)
        return self.attach(parent_id, Node(move=move))

    def attach(self, parent_id: int, node: Node) -> Node:
        """Gives the node its id and its place, unchecked."""
        node.id, node.parent = self.next_id, parent_id
        self.next_id += 1
        self.nodes[node.id] = node
        self.nodes[parent_id].children.append(node.id)
        return node

    def promote(self, node_id: int, *, to_main_line: bool = False) -> None:
        """Puts the node's variation first at the nearest fork where it is not, or at every fork."""
        for node in reversed(self.path(node_id)):
            siblings = [node.id] if node.parent is None else self.nodes[node.parent].children
            if siblings[0] != node.id:
                siblings.remove(node.id)
                siblings.insert(0, node.id)
                if not to_main_line:
                    return

    def delete(self, node_id: int) -> None:
        """Removes the node and all that follows it."""
        parent = self.node(node_id).parent
        if parent is None:
            raise RecordError("root_node", Text("The starting position cannot be deleted."))
        for node in list(self.walk(node_id)):
            del self.nodes[node.id]
        self.nodes[parent].children.remove(node_id)

    def set_comment(self, node_id: int, comment: str) -> None:
        node, comment = self.node(node_id), checked_comment(comment)
        others = sum(each.text_length for each in self.nodes.values()) - len(node.comment)
        if others + len(comment) > MAX_TEXT_LENGTH:
            raise RecordError("too_large", TOO_MUCH_TEXT)
        node.comment = comment

    def set_mark(self, node_id: int, mark: Mark | None) -> None:
        node = self.node(node_id)
        if mark and not node.move:
            raise RecordError("not_a_move", Text("Only a move can be marked as good or bad."))
        node.mark = mark
        node.other = {name: values for name, values in node.other.items() if name not in MARKS}


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        cause = Text("A line of a study can hold at most %(limit)d positions.", limit=MAX_DEPTH)
        raise RecordError("too_deep", cause)


def checked_comment(written: str) -> str:
    """The comment as it will come back from a file. Raises RecordError."""
    comment = _UNSTORABLE.sub("", _LINE_END.sub("\n", written))
    if len(comment) > MAX_COMMENT_LENGTH:
        cause = Text("A comment can have at most %(limit)d characters.", limit=MAX_COMMENT_LENGTH)
        raise RecordError("long_comment", cause)
    return comment
