"""Orange can force a draw by copying violet for as long as the copy is legal."""

from collections.abc import Callable, Sequence
from functools import cache

from blokus.rules import Placement, State
from blokus.rules.board import BOARD, SIZE, Cell, bits_of, cells_of, mask_of
from blokus.rules.pieces import ORIENTATIONS

Mirror = Callable[[Cell], Cell]

# The two symmetries that swap the start points: a half turn, and a flip about a1-n14.
MIRRORS: tuple[Mirror, ...] = (
    lambda cell: (SIZE - 1 - cell[0], SIZE - 1 - cell[1]),
    lambda cell: (cell[1], cell[0]),
)
# All four that leave a game the same game.
SYMMETRIES: tuple[Mirror, ...] = (
    lambda cell: cell,
    *MIRRORS,
    lambda cell: MIRRORS[0](MIRRORS[1](cell)),
)


def image(mask: int, mirror: Mirror) -> int:
    return mask_of(map(mirror, cells_of(mask)))


def image_of(move: Placement, mirror: Mirror) -> Placement:
    return Placement(move.piece, image(move.mask, mirror))


def without_twins(state: State, moves: Sequence[Placement]) -> list[Placement]:
    """One of each set of moves that a symmetry of the position turns into each other."""
    kept = [m for m in SYMMETRIES[1:] if all(image(mask, m) == mask for mask in state.covered)]
    return [move for move in moves if all(move.mask >= image(move.mask, m) for m in kept)]


def escapes(state: State, moves: Sequence[Placement]) -> list[Placement]:
    """The moves that cannot be copied, or that leave such a move for the next turn."""
    violet, orange = state.covered
    mirrors = [mirror for mirror in MIRRORS if image(violet, mirror) == orange]
    return [move for move in moves if all(_keeps_an_escape(state, move, m) for m in mirrors)]


def _keeps_an_escape(state: State, move: Placement, mirror: Mirror) -> bool:
    seat, copy = state.turn or 0, image_of(move, mirror)
    if move.mask & copy.mask:
        return True
    later = state.with_piece(seat, move).with_piece(1 - seat, copy)
    taken, anchors = ~later.free(seat), later.anchors(seat)
    return any(
        mask & anchors and not mask & taken and later.has_piece(seat, piece)
        for piece, mask in _uncopyable(mirror)
    )


@cache
def _uncopyable(mirror: Mirror) -> list[tuple[int, int]]:
    """Every placement that overlaps its own image."""
    placements = ((t.piece, t.mask << shift) for t in ORIENTATIONS for shift in bits_of(BOARD))
    return [
        (piece, mask)
        for piece, mask in placements
        if not mask & ~BOARD and mask & image(mask, mirror)
    ]
