"""Orange can force a draw by copying violet for as long as the copy is legal."""

from collections.abc import Callable, Sequence

from blokus import rules
from blokus.rules import Placement, State
from blokus.rules.board import SIZE, Cell, cells_of, mask_of

Mirror = Callable[[Cell], Cell]

# The two symmetries that swap the start points: a half turn, and a flip about a1-n14.
MIRRORS: tuple[Mirror, ...] = (
    lambda cell: (SIZE - 1 - cell[0], SIZE - 1 - cell[1]),
    lambda cell: (cell[1], cell[0]),
)


def image(mask: int, mirror: Mirror) -> int:
    return mask_of(map(mirror, cells_of(mask)))


def escapes(state: State, moves: Sequence[Placement]) -> list[Placement]:
    """If the mover is being copied, the moves that end it now or next turn. Otherwise none."""
    violet, orange = state.covered
    mirrors = [mirror for mirror in MIRRORS if violet and image(violet, mirror) == orange]
    if not mirrors:
        return []
    return [move for move in moves if all(_cannot_be_copied(move, m) for m in mirrors)] or [
        move for move in moves if _prepares_escape(state, move, mirrors[0])
    ]


def _cannot_be_copied(move: Placement, mirror: Mirror) -> bool:
    return bool(move.mask & image(move.mask, mirror))


def _prepares_escape(state: State, move: Placement, mirror: Mirror) -> bool:
    seat = state.turn or 0
    copy = Placement(move.piece, image(move.mask, mirror))
    later = state.with_piece(seat, move).with_piece(1 - seat, copy)
    return any(_cannot_be_copied(next_move, mirror) for next_move in rules.legal(later))
