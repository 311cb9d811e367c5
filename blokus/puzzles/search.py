"""Solves small endings by plain search over the rules, so that a page need not wait for a worker.

It shares nothing with the engine's solver, and so each checks the other.
"""

import math
from typing import NamedTuple

from blokus import rules
from blokus.rules import PIECES, Placement, State
from blokus.rules.board import BOARD, bits_of, corner_neighbours, edge_neighbours
from blokus.rules.pieces import ORIENTATIONS

# A piece is one more bit above the board, so that a single test finds both kinds of clash.
_PIECE_SHIFT = BOARD.bit_length()


class TooLargeError(Exception):
    """The effort ran out."""


class _Option(NamedTuple):
    needs: int
    size: int
    squares: int
    # What its owner can no longer use, and the corners that they gain.
    spends: int
    corners: int
    piece: int


class _Side(NamedTuple):
    options: list[_Option]
    corners: int
    has_played: int = 0


class Search:
    """Effort counts positions, and is shared by all questions."""

    def __init__(self, effort: float = math.inf) -> None:
        self._effort = effort

    def reaches(self, state: State, seat: int, margin: int) -> bool:
        """Whether the seat ends at least that many squares ahead, whatever the other does."""
        needed = margin - lead(state, seat)
        if state.turn is None:
            return needed <= 0
        mover, waiter = _side(state, state.turn), _side(state, 1 - state.turn)
        if state.turn == seat:
            return self._gains(mover, waiter, needed, {})
        return not self._gains(mover, waiter, 1 - needed, {})

    def winning_moves(self, state: State) -> list[Placement]:
        seat = state.turn or 0
        return [m for m in rules.legal(state) if self.reaches(rules.apply(state, m), seat, 1)]

    def move_reaching(self, state: State, margin: int) -> Placement | None:
        """The largest move with which the mover ends at least that far ahead."""
        seat, moves = state.turn or 0, sorted(rules.legal(state), key=lambda m: -m.mask.bit_count())
        return next((m for m in moves if self.reaches(rules.apply(state, m), seat, margin)), None)

    def best_move(self, state: State, at_most: int) -> Placement:
        """For a mover who is known to end no further ahead than that."""
        while (move := self.move_reaching(state, at_most)) is None:
            at_most -= 1
        return move

    def _gains(
        self, own: _Side, other: _Side, needed: int, known: dict[tuple[int, int, int], bool]
    ) -> bool:
        """Whether the mover can cover at least that many more squares than the other side."""
        self._effort -= 1
        if self._effort < 0:
            raise TooLargeError
        moves = [option for option in own.options if option.squares & own.corners]
        if not moves:
            if needed > 0 or not any(option.squares & other.corners for option in other.options):
                return needed <= 0
            return not self._gains(other, _Side([], 0, own.has_played), 1 - needed, known)
        if needed > 0 and sum({o.piece: o.size for o in own.options}.values()) < needed:
            return False
        wanted = 0
        for option in other.options:
            if option.squares & other.corners:
                wanted |= option.squares
        if not wanted and needed <= moves[0].size:
            return True
        # Large pieces first, and those that take what the other side wants.
        moves.sort(key=lambda move: -move.size - (move.squares & wanted).bit_count())
        for needs, size, squares, spends, corners, _piece in moves:
            key = own.has_played | needs, other.has_played, needed - size
            if key not in known:
                mine = [option for option in own.options if not option.needs & spends]
                theirs = [option for option in other.options if not option.squares & squares]
                known[key] = not self._gains(
                    _Side(theirs, other.corners, other.has_played),
                    _Side(mine, own.corners | corners, key[0]),
                    1 - key[2],
                    known,
                )
            if known[key]:
                return True
        return False


def lead(state: State, seat: int) -> int:
    return state.covered[seat].bit_count() - state.covered[1 - seat].bit_count()


def _side(state: State, seat: int) -> _Side:
    """With every placement that the seat might ever reach, the largest first."""
    free, anchors, waiting = state.free(seat), state.anchors(seat), list[_Option]()
    for turned in ORIENTATIONS:
        if state.has_piece(seat, turned.piece):
            origins = BOARD
            for bit in turned.bits:
                origins &= free >> bit
            waiting += (_option(turned.piece, turned.mask << shift) for shift in bits_of(origins))
    options = [option for option in waiting if option.squares & anchors]
    waiting = [option for option in waiting if not option.squares & anchors]
    # The list grows as it is walked.
    for earlier in options:
        if opened := [
            o for o in waiting if o.squares & earlier.corners and not o.needs & earlier.spends
        ]:
            options += opened
            waiting = [option for option in waiting if option not in opened]
    return _Side(sorted(options, key=lambda option: -option.size), anchors)


def _option(piece: int, squares: int) -> _Option:
    needs = squares | 1 << (_PIECE_SHIFT + piece)
    spends = needs | edge_neighbours(squares)
    return _Option(needs, PIECES[piece].size, squares, spends, corner_neighbours(squares), piece)
