"""Pieces put on the board or taken off it, rather than played. The turn is left alone."""

from blokus.rules import Placement, State
from blokus.rules.play import FAULTS
from gameportal.core.rules import IllegalActionError


def with_added(state: State, seat: int, piece: Placement) -> State:
    """Raises IllegalActionError."""
    if not state.has_piece(seat, piece.piece):
        raise IllegalActionError("used", FAULTS["used"])
    if piece.mask & state.occupied:
        raise IllegalActionError("overlap", FAULTS["overlap"])
    return state.with_piece(seat, piece)


def with_removed(state: State, piece: Placement) -> State:
    """The same state if no such piece is on the board."""
    for index, (seat, placed) in enumerate(state.placed):
        if placed.mask == piece.mask:
            covered, used = list(state.covered), list(state.used)
            covered[seat] ^= piece.mask
            used[seat] ^= 1 << piece.piece
            rest = state.placed[:index] + state.placed[index + 1 :]
            return State(rest, 0, (covered[0], covered[1]), (used[0], used[1]), state.turn)
    return state
