"""A position, and where pieces fit in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from blokus.rules.board import BOARD, START_POINTS, corner_neighbours, edge_neighbours
from blokus.rules.pieces import ORIENTATIONS, Orientation, Placement

VIOLET, ORANGE = 0, 1
_PIECE_BITS = {bit for turned in ORIENTATIONS for bit in turned.bits}


def _shifted(mask: int) -> dict[int, int]:
    return {bit: mask >> bit for bit in _PIECE_BITS}


@dataclass(frozen=True, slots=True)
class State:
    # Every piece on the board with its owner, oldest first.
    placed: tuple[tuple[int, Placement], ...] = ()
    # How many of those were set up rather than played.
    preset: int = 0
    # Per seat: the squares covered, and one bit for each piece used.
    covered: tuple[int, int] = (0, 0)
    used: tuple[int, int] = (0, 0)
    turn: int | None = VIOLET

    @property
    def occupied(self) -> int:
        return self.covered[0] | self.covered[1]

    @property
    def passed(self) -> int | None:
        """The seat that was passed after the last move, if the game goes on."""
        if len(self.placed) > self.preset and self.placed[-1][0] == self.turn:
            return 1 - self.placed[-1][0]
        return None

    def has_piece(self, seat: int, piece: int) -> bool:
        return not self.used[seat] >> piece & 1

    def free(self, seat: int) -> int:
        """The empty squares that share no edge with the seat's colour."""
        return BOARD & ~(self.occupied | edge_neighbours(self.covered[seat]))

    def anchors(self, seat: int) -> int:
        """The squares of which the seat's next piece must cover at least one."""
        own = self.covered[seat]
        return (corner_neighbours(own) if own else START_POINTS) & self.free(seat)

    def has_won(self, seat: int) -> bool:
        """The other side is behind and stuck, though the game may go on."""
        is_ahead = self.covered[seat].bit_count() > self.covered[1 - seat].bit_count()
        return is_ahead and not any(self.fits(1 - seat))

    def fits(self, seat: int, among: int = BOARD) -> Iterator[tuple[Orientation, int]]:
        """Each orientation that fits from those anchors, with the mask of its shifts that do."""
        free, anchors = self.free(seat), self.anchors(seat) & among
        if not anchors:
            return
        used, frees, corners = self.used[seat], _shifted(free), _shifted(anchors)
        for turned in ORIENTATIONS:
            if not used >> turned.piece & 1:
                inside, touching = BOARD, 0
                for bit in turned.bits:
                    inside &= frees[bit]
                    touching |= corners[bit]
                if origins := inside & touching:
                    yield turned, origins

    def with_piece(self, seat: int, placement: Placement) -> "State":
        """The piece put down unchecked, and the turn left alone."""
        covered, used = list(self.covered), list(self.used)
        covered[seat] |= placement.mask
        used[seat] |= 1 << placement.piece
        return State(
            (*self.placed, (seat, placement)),
            self.preset,
            (covered[0], covered[1]),
            (used[0], used[1]),
            self.turn,
        )

    def offered_to(self, seat: int) -> "State":
        """The turn given to the seat, or passed on if it cannot move."""
        movers = (mover for mover in (seat, 1 - seat) if any(self.fits(mover)))
        return replace(self, turn=next(movers, None))
