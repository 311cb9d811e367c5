"""Reads each game of a `.blksgf` file as a tree, with every variation checked against the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from blokus import rules
from blokus.records import sgf_properties as sgf
from blokus.records.referee import MAX_MOVES, OUT_OF_TURN
from blokus.records.sgf_details import note_charset
from blokus.records.sgf_syntax import Properties, SgfGame, line_number, sgf_games, unescape
from blokus.records.sgf_terms import HALF_TURN, TURNED
from blokus.records.tree import (
    MAX_NODES,
    MAX_TEXT_LENGTH,
    ROOT,
    TOO_MANY_NODES,
    TOO_MUCH_TEXT,
    Node,
    Piece,
    Tree,
    check_depth,
    checked_comment,
)
from blokus.records.tree_writer import PROPERTY_OF_MARK, has_drawings
from blokus.rules import State
from gameportal.core.notes import Notes
from gameportal.core.records import Budget, LimitError, RecordError, bad_move, move_budget
from gameportal.core.rules import ActionError
from gameportal.core.text import Text

_UNDERSTOOD = {*sgf.SEAT_OF_MOVE, *sgf.SETUP, sgf.TO_PLAY, sgf.COMMENT}
# The writer gives the root these anew.
_HEADER = ("GM", "CA", TURNED)
_MOST_FAULTS = 20


class _Budgets(NamedTuple):
    """Shared by the games of one file."""

    nodes: Budget
    text: Budget
    setup: Budget


class _Place(NamedTuple):
    """Where a line has got to. The node is None above the root."""

    node_id: int | None
    state: State
    depth: int
    moves: int


def trees(text: str, *, skips_faults: bool = False) -> Iterator[Tree]:
    budgets = _Budgets(
        Budget(MAX_NODES, TOO_MANY_NODES),
        Budget(MAX_TEXT_LENGTH, TOO_MUCH_TEXT),
        move_budget(MAX_MOVES),
    )
    return (_Reader(game, budgets).read(text, skips_faults) for game in sgf_games(text))


class _Reader:
    def __init__(self, game: SgfGame, budgets: _Budgets) -> None:
        self._game, self._budgets, self._tree = game, budgets, Tree()
        self._turned = sgf.is_turned(game.nodes[0].properties)

    def read(self, text: str, skips_faults: bool) -> Tree:
        root, tree, notes = self._game.nodes[0].properties, self._tree, Notes()
        sgf.check_variant(root)
        places = {-1: _Place(None, State(), 0, 0)}
        main_line = len(list(self._game.line_from(0)))
        for index, (parent, offset, _) in enumerate(self._game.nodes):
            if parent not in places:
                continue
            try:
                places[index] = self._follow(index, places[parent])
            except LimitError:
                raise
            except RecordError as error:
                # A move's number does not tell which variation it is in.
                line = line_number(text, offset)
                where = Text("Line %(number)d: %(cause)s", number=line, cause=error.text)
                if not skips_faults or index < main_line or len(notes.all) >= _MOST_FAULTS:
                    raise RecordError(error.code, where) from error
                notes.add(
                    Text(
                        "The rest of a variation was left out, with its notes. %(cause)s",
                        cause=where,
                    )
                )
        if self._turned and has_drawings(tree):
            tree.nodes[ROOT].other[TURNED] = [HALF_TURN]
        note_charset(root, notes)
        notes.outside(self._game.after)
        tree.notes = notes.all
        return tree

    def _follow(self, index: int, place: _Place) -> _Place:
        """Adds one node of the file. What Pentobi cannot open in a single node becomes several."""
        properties = self._game.nodes[index].properties
        node = _remarks(properties, is_root=index == 0)
        self._read_setup(properties, node)
        if _replaces_a_piece(node):
            # Pentobi adds before it removes. Above the root there is nothing to remove.
            if index:
                removal = Node(removed=node.removed)
                place = self._add(removal, place, removal.set_up(place.state), None)
            node.removed = ()
        state = node.set_up(place.state)
        if node.sets_up and node.turn is None:
            seat = self._next_mover(index)
            if seat not in (None, state.turn):
                node.turn = seat
                state = node.set_up(place.state)
        moves = sgf.moves_of(properties)
        place = self._add(node, place, state, next(moves, None))
        for move in moves:
            place = self._add(Node(), place, place.state, move)
        return place

    def _add(self, node: Node, place: _Place, state: State, move: tuple[int, str] | None) -> _Place:
        """Puts the node after the place, with its move played from the state."""
        number = place.moves + bool(move)
        if move:
            try:
                self._read_move(*move, node, state)
                state = node.play(state)
            except ActionError as error:
                raise bad_move(number, move[1], error.text) from error
        self._budgets.nodes.spend()
        self._budgets.text.spend(node.text_length)
        # The rules make every pass, and Pentobi refuses a written one, so it needs no node.
        if move and node == Node() and place.node_id is not None:
            return place._replace(moves=number)
        check_depth(place.depth + 1)
        if place.node_id is None:
            self._tree.nodes[ROOT] = node
        else:
            self._tree.attach(place.node_id, node)
        return _Place(node.id, state, place.depth + 1, number)

    def _read_move(self, seat: int, written: str, node: Node, state: State) -> None:
        if written.strip():
            node.move = Piece(seat, self._squares(written))
        elif seat == state.turn:
            raise ActionError("voluntary_pass", OUT_OF_TURN[seat])

    def _read_setup(self, properties: Properties, node: Node) -> None:
        removed: list[str] = []
        added: dict[int, list[Piece]] = {}
        for seat, written in sgf.setup_of(properties):
            self._budgets.setup.spend()
            try:
                squares = self._squares(written)
            except ActionError as error:
                raise sgf.bad_setup_piece(written, error) from error
            if seat is None:
                removed.append(squares)
            else:
                added.setdefault(seat, []).append(Piece(seat, squares))
        node.removed = tuple(removed)
        node.added = tuple(piece for pieces in added.values() for piece in pieces)
        node.turn = sgf.seat_to_play(properties)
        if node.turn is None and sgf.TO_PLAY in properties:
            raise RecordError("bad_setup", Text("The player to move (PL) must be B or W."))

    def _squares(self, written: str) -> str:
        return rules.notate(sgf.read_piece(written, turned=self._turned))

    def _next_mover(self, index: int) -> int | None:
        """A set-up with no `PL` leaves it to the next move to show whose turn it is."""
        for step, properties in enumerate(self._game.line_from(index)):
            if step and (sgf.TO_PLAY in properties or not sgf.SETUP.isdisjoint(properties)):
                break
            for seat, written in sgf.moves_of(properties):
                if written.strip():
                    return seat
        return None


def _remarks(properties: Properties, *, is_root: bool) -> Node:
    """A node with all that does not change the position."""
    other = {
        name: values
        for name, values in properties.items()
        if name not in _UNDERSTOOD and not (is_root and name in _HEADER)
    }
    comment = checked_comment("\n".join(map(unescape, properties.get(sgf.COMMENT, ()))))
    node = Node(comment=comment, other=other)
    for mark, (name, value) in PROPERTY_OF_MARK.items():
        if [written.strip() for written in other.get(name, ())] == [value]:
            node.mark = mark
            del other[name]
            break
    return node


def _replaces_a_piece(node: Node) -> bool:
    shapes = {rules.parse(squares).piece for squares in node.removed}
    return any(piece.placement.piece in shapes for piece in node.added)
