"""The course of a game."""

from dataclasses import replace
from random import Random

from blokus.rules.board import SIZE, START_POINTS, bits_of, mask_of
from blokus.rules.notation import notate, parse
from blokus.rules.pieces import SQUARES_PER_PLAYER, Placement
from blokus.rules.state import VIOLET, State
from gameportal.core.rules import IllegalActionError, Json, Outcome
from gameportal.core.text import Text

FAULTS = {
    "over": Text("The game is over."),
    "used": Text("That piece is already on the board."),
    "overlap": Text("It overlaps another piece."),
    "edge": Text("It touches its own colour along an edge."),
    "start": Text("A first piece must cover a free start point."),
    "corner": Text("It touches no corner of its own colour."),
}


def _illegal(code: str) -> IllegalActionError:
    return IllegalActionError(code, FAULTS[code])


def _check_room(state: State, seat: int, placement: Placement) -> None:
    if not state.has_piece(seat, placement.piece):
        raise _illegal("used")
    if placement.mask & state.occupied:
        raise _illegal("overlap")


def new_setup(rng: Random) -> Json:
    return {}


def start(setup: Json) -> State:
    """The empty board for `{}`, or a set-up: `{"placed": [[seat, move], ...], "turn": seat}`."""
    state = State()
    for seat, move in setup.get("placed", ()):
        _check_room(state, seat, parse(move))
        state = state.with_piece(seat, parse(move))
    return replace(state, preset=len(state.placed)).offered_to(setup.get("turn", VIOLET))


def to_move(state: State) -> int | None:
    return state.turn


def legal(state: State) -> list[Placement]:
    if state.turn is None:
        return []
    return [
        Placement(turned.piece, turned.mask << shift)
        for turned, origins in state.fits(state.turn)
        for shift in bits_of(origins)
    ]


def apply(state: State, action: Placement) -> State:
    seat = state.turn
    if seat is None:
        raise _illegal("over")
    _check_room(state, seat, action)
    if action.mask & ~state.free(seat):
        raise _illegal("edge")
    if not action.mask & state.anchors(seat):
        raise _illegal("corner" if state.covered[seat] else "start")
    return state.with_piece(seat, action).offered_to(1 - seat)


def scores(state: State) -> tuple[int, int]:
    """Squares left: fewer is better."""
    violet, orange = (SQUARES_PER_PLAYER - mask.bit_count() for mask in state.covered)
    return violet, orange


def outcome(state: State) -> Outcome | None:
    if state.turn is not None:
        return None
    violet, orange = scores(state)
    return Outcome(None if violet == orange else int(orange < violet), "squares")


def view(state: State, seat: int | None, *, reveal: bool = False) -> State:
    """Nothing is hidden in Blokus."""
    return state


def dump(state: State) -> Json:
    return {
        "placed": [[seat, notate(placement)] for seat, placement in state.placed],
        "preset": state.preset,
        "turn": state.turn,
    }


def load(data: Json) -> State:
    placed = tuple((seat, parse(move)) for seat, move in data["placed"])
    covered, used = [0, 0], [0, 0]
    for seat, placement in placed:
        covered[seat] |= placement.mask
        used[seat] |= 1 << placement.piece
    return State(placed, data["preset"], (covered[0], covered[1]), (used[0], used[1]), data["turn"])


def diagram(state: State) -> str:
    marks = ((state.covered[0], "X"), (state.covered[1], "O"), (START_POINTS, "+"))

    def square(x: int, y: int) -> str:
        return next((mark for mask, mark in marks if mask & mask_of([(x, y)])), ".")

    rows = [
        f"{y + 1:2} " + " ".join(square(x, y) for x in range(SIZE)) for y in reversed(range(SIZE))
    ]
    violet, orange = scores(state)
    columns = "   " + " ".join("abcdefghijklmn")
    return "\n".join([*rows, columns, f"Squares left: violet (X) {violet}, orange (O) {orange}"])


def set_up(violet: str, orange: str, turn: int = VIOLET) -> State:
    """Each colour's pieces are separated by spaces."""
    placed = [[seat, move] for seat, moves in enumerate((violet, orange)) for move in moves.split()]
    return start({"placed": placed, "turn": turn})


def pieces_of(state: State, seat: int) -> str:
    """As `set_up` takes them."""
    return " ".join(notate(move) for owner, move in state.placed if owner == seat)
