"""Why a move was worse than another. Each idea is a test, and the first that holds is named."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from blokus.coach import marks
from blokus.rules import PIECES, Placement, State, geography
from gameportal.core.coaching import Remark

# In squares. Anything less is within the noise, or a matter of taste.
MISTAKE = 3
BIG, SMALL = 5, 3
# Fewer squares than this are no area.
AREA = 6
# While a side has placed fewer pieces, it is early.
EARLY = 8


@dataclass(frozen=True)
class Comparison:
    state: State
    played: Placement
    better: Placement
    # The other side's best answer to each, if it can move.
    reply: Placement | None
    reply_to_better: Placement | None
    # The squares, apart from the two moves' own, that the better move would have made the mover's
    # or kept from the other side.
    lost: int

    @property
    def seat(self) -> int:
        return self.state.turn or 0

    @cached_property
    def after(self) -> State:
        return self.state.with_piece(self.seat, self.played)

    @property
    def reply_squares(self) -> int:
        return self.reply.mask if self.reply else 0

    @cached_property
    def next_turns(self) -> tuple[State, State]:
        """The positions when the mover's turn comes again, after each of the two moves."""
        return self._answered(self.played, self.reply), self._answered(
            self.better, self.reply_to_better
        )

    @cached_property
    def area(self) -> int:
        """The lost squares without the stray ones."""
        return sum(part for part in geography.regions(self.lost) if part.bit_count() > 2)

    def _answered(self, move: Placement, reply: Placement | None) -> State:
        after = self.state.with_piece(self.seat, move)
        return after.with_piece(1 - self.seat, reply) if reply else after


def of(case: Comparison) -> Remark:
    """Its marks go on the position before the move."""
    remark = next(filter(None, (test(case) for test in TESTS)), Remark())
    shown = [
        *marks.on("lost", case.area),
        *marks.move("faulty", case.played),
        *marks.move("reply", case.reply),
    ]
    return replace(remark, marks=[*shown, *remark.marks])


def _small_piece(case: Comparison) -> Remark | None:
    size, is_early = PIECES[case.played.piece].size, case.state.used[case.seat].bit_count() < EARLY
    if is_early and size <= SMALL and PIECES[case.better.piece].size == BIG:
        return Remark("big-first", [], "spent-small", {"size": size})
    return None


def _leak(case: Comparison) -> Remark | None:
    used = geography.leaks(case.after, 1 - case.seat) & case.reply_squares
    still_open = geography.corners(case.state.with_piece(case.seat, case.better), 1 - case.seat)
    if used and (not used & still_open or case.reply_squares & case.better.mask):
        return Remark("leaks", marks.on("ring", used), "left-a-leak")
    return None


def _shut_in(case: Comparison) -> Remark | None:
    room, better = (geography.reach(state, case.seat).bit_count() for state in case.next_turns)
    if case.reply and 2 * room <= better and better >= room + AREA:
        return Remark("ways-out", [], "shut-in", {"room": room, "better": better})
    return None


def _way_closed(case: Comparison) -> Remark | None:
    way = geography.leaks(case.state, case.seat) & case.better.mask
    if way & case.reply_squares:
        return Remark("ways-out", marks.on("ring", way & case.reply_squares), "way-closed")
    return None


def _needed_piece(case: Comparison) -> Remark | None:
    """With the better move, the played piece would have had a place that no other could fill."""
    kept, piece = case.next_turns[1], case.played.piece
    others = geography.covered_by(fit for fit in kept.fits(case.seat) if fit[0].piece != piece)
    for place in geography.places(kept, case.seat, piece):
        is_lost = 2 * (place.mask & case.lost).bit_count() > PIECES[piece].size
        if is_lost and place.mask & ~others and not place.mask & case.played.mask:
            return Remark("keep-a-piece", marks.move("place", place), "spent-needed")
    return None


def _stranded(case: Comparison) -> Remark | None:
    piece = case.better.piece
    is_big = PIECES[piece].size > SMALL and piece != case.played.piece
    if is_big and not geography.places(case.next_turns[0], case.seat, piece):
        return Remark("last-place", marks.in_tray(piece), "stranded")
    return None


def _could_wait(case: Comparison) -> Remark | None:
    theirs = geography.reach(case.state, 1 - case.seat)
    is_safe = not (case.played.mask & theirs or case.played.mask & case.better.mask)
    is_urgent = (case.better.mask & theirs).bit_count() > 1
    later = geography.places(case.next_turns[1], case.seat, case.played.piece)
    if is_safe and is_urgent and case.played in later:
        return Remark("urgent-first", [], "could-wait")
    return None


def _block(case: Comparison) -> Remark | None:
    stopped = case.reply_squares & case.better.mask
    starts = stopped & case.after.anchors(1 - case.seat)
    return Remark("blocks", marks.on("ring", starts or stopped), "no-block") if stopped else None


def _area(case: Comparison) -> Remark | None:
    largest = max(geography.regions(case.lost), key=int.bit_count, default=0)
    return Remark("areas", [], "gave-an-area") if largest.bit_count() >= AREA else None


TESTS: tuple[Callable[[Comparison], Remark | None], ...] = (
    _small_piece,
    _leak,
    _way_closed,
    _shut_in,
    _needed_piece,
    _stranded,
    _could_wait,
    _block,
    _area,
)
