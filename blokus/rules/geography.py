"""Where a side can go: its reach, its corners, and the leaks that it can slip through."""

from collections.abc import Iterable, Iterator

from blokus.rules.board import BOARD, STRIDE, bits_of, edge_neighbours
from blokus.rules.pieces import Orientation, Placement
from blokus.rules.state import State


def covered_by(fits: Iterable[tuple[Orientation, int]]) -> int:
    squares = 0
    for turned, origins in fits:
        for bit in turned.bits:
            squares |= origins << bit
    return squares


def reach(state: State, seat: int) -> int:
    """The squares that some move of the seat covers."""
    return covered_by(state.fits(seat))


def reach_from(state: State, seat: int, corner: int) -> int:
    """The squares that some move from this corner covers."""
    return covered_by(state.fits(seat, corner))


def corners(state: State, seat: int) -> int:
    """Those from which a piece still fits."""
    return state.anchors(seat) & reach(state, seat)


def leaks(state: State, seat: int) -> int:
    """The gaps from which a piece still fits."""
    return gaps(state, seat) & reach(state, seat)


def gaps(state: State, seat: int) -> int:
    """The seat's corners that lie beyond a diagonal gap between two of the other side's squares."""
    own, wall, found = state.covered[seat], state.covered[1 - seat], 0
    for across in (1, -1):
        for up in (STRIDE, -STRIDE):
            found |= _moved(own, across + up) & _moved(wall, across) & _moved(wall, up)
    return found & state.anchors(seat)


def places(state: State, seat: int, piece: int) -> list[Placement]:
    return [
        Placement(piece, turned.mask << shift)
        for turned, origins in state.fits(seat)
        if turned.piece == piece
        for shift in bits_of(origins)
    ]


def regions(squares: int) -> Iterator[int]:
    """The parts that hang together by edges."""
    while squares:
        region = squares & -squares
        while (grown := region | edge_neighbours(region) & squares) != region:
            region = grown
        yield region
        squares ^= region


def _moved(squares: int, bits: int) -> int:
    return (squares << bits if bits > 0 else squares >> -bits) & BOARD
