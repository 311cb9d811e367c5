"""What a good move does, as far as a test on the position can tell. It needs no engine."""

from collections.abc import Callable
from dataclasses import replace

from blokus.coach import marks
from blokus.coach.faults import AREA, BIG, EARLY, SMALL
from blokus.rules import PIECES, Placement, State, geography
from gameportal.core.coaching import Remark

# A piece with so few places, or fewer, may soon have none.
_FEW_PLACES = 4
# A corner matters if covering it takes this many squares out of its owner's reach.
_WORTH_BLOCKING = 4


def of(state: State, move: Placement, idea: str = "") -> Remark:
    """`idea`, if that holds. Its marks point at the idea, and do not give the move away."""
    seat = state.turn or 0
    found = (TESTS[each](state, seat, move) for each in (idea, *TESTS) if each in TESTS)
    start = Remark(marks=marks.on("ring", move.mask & state.anchors(seat)))
    return next(filter(None, found), start)


def _closes_a_leak(state: State, seat: int, move: Placement) -> Remark | None:
    """A wall's owner may not cover the leak itself, only the squares that it leads to."""
    other, after = 1 - seat, state.with_piece(seat, move)
    for leak in geography.regions(geography.leaks(state, other)):
        room, left = (
            geography.reach_from(each, other, leak).bit_count() for each in (state, after)
        )
        if room >= AREA and 2 * left <= room and left < BIG:
            return Remark("leaks", marks.on("ring", leak))
    return None


def _slips_through(state: State, seat: int, move: Placement) -> Remark | None:
    used = geography.leaks(state, seat) & move.mask
    return Remark("ways-out", marks.on("ring", used)) if used else None


def _takes_a_last_place(state: State, seat: int, move: Placement) -> Remark | None:
    is_big = PIECES[move.piece].size > SMALL
    if (
        is_big
        and state.covered[seat]
        and len(geography.places(state, seat, move.piece)) <= _FEW_PLACES
    ):
        return Remark("last-place", marks.in_tray(move.piece))
    return None


def _blocks(state: State, seat: int, move: Placement) -> Remark | None:
    covered = geography.corners(state, 1 - seat) & move.mask if state.covered[1 - seat] else 0
    return Remark("blocks", marks.on("ring", covered)) if _cuts_off(state, seat, covered) else None


def _is_urgent(state: State, seat: int, move: Placement) -> Remark | None:
    if not all(state.covered):
        return None
    contested = geography.reach(state, seat) & geography.reach(state, 1 - seat)
    area = sum(part for part in geography.regions(contested) if part & move.mask)
    return (
        Remark("urgent-first", marks.on("won", area))
        if (area & move.mask).bit_count() > 1
        else None
    )


def _opens_an_area(state: State, seat: int, move: Placement) -> Remark | None:
    gained = geography.reach(state.with_piece(seat, move), seat) & ~geography.reach(state, seat)
    area = max(geography.regions(gained), key=int.bit_count, default=0)
    is_new = state.covered[seat] and area.bit_count() >= AREA
    return Remark("areas", marks.on("won", area)) if is_new else None


def _is_big_and_early(state: State, seat: int, move: Placement) -> Remark | None:
    if PIECES[move.piece].size == BIG and state.used[seat].bit_count() < EARLY:
        return Remark("big-first", marks.on("ring", move.mask & state.anchors(seat)))
    return None


def _cuts_off(state: State, seat: int, squares: int) -> bool:
    """Whether covering these alone takes a fair number out of the other side's reach."""
    covered = list(state.covered)
    covered[seat] |= squares
    blocked = replace(state, covered=(covered[0], covered[1]))
    taken = geography.reach(state, 1 - seat) & ~geography.reach(blocked, 1 - seat)
    return taken.bit_count() >= _WORTH_BLOCKING


TESTS: dict[str, Callable[[State, int, Placement], Remark | None]] = {
    "leaks": _closes_a_leak,
    "ways-out": _slips_through,
    "last-place": _takes_a_last_place,
    "blocks": _blocks,
    "areas": _opens_an_area,
    "urgent-first": _is_urgent,
    "big-first": _is_big_and_early,
}
