"""Checks a file's moves against the rules, whatever their notation."""

from collections.abc import Callable

from blokus import rules
from blokus.rules import Placement, State
from gameportal.core.records import Budget, bad_move
from gameportal.core.rules import ActionError, Json, Outcome
from gameportal.core.text import Text

# Reads one move as written. None is a pass. Raises ActionError.
MoveReader = Callable[[str], Placement | None]

# In one file, set-up pieces and passes included. A game has at most 42 pieces.
MAX_MOVES = 10_000

OUT_OF_TURN = (
    Text("It is violet’s turn: a player who can move may not pass."),
    Text("It is orange’s turn: a player who can move may not pass."),
)


def played(state: State, seat: int | None, placement: Placement) -> State:
    """The state after a move, by the seat if the file names one. Raises ActionError."""
    if state.turn is not None and seat not in (None, state.turn):
        raise ActionError("out_of_turn", OUT_OF_TURN[state.turn])
    return rules.apply(state, placement)


class Referee:
    """Follows one game. Moves are numbered as the file has them, written passes included."""

    def __init__(self, setup: Json, read_move: MoveReader, moves: Budget) -> None:
        self.state = rules.start(setup)
        self.actions: list[str] = []
        self._read_move = read_move
        self._moves = moves
        self._number = 0
        self._pass_is_due = False

    @property
    def outcome(self) -> Outcome | None:
        return rules.outcome(self.state)

    def follow(self, written: str, seat: int | None) -> None:
        """Plays the move, for the seat if the file names one. Raises RecordError."""
        self._moves.spend()
        self._number += 1
        try:
            placement = self._read_move(written)
            if placement is None:
                self._pass(seat)
            else:
                self._place(placement, seat)
        except ActionError as error:
            raise bad_move(self._number, written, error.text) from error

    def _place(self, placement: Placement, seat: int | None) -> None:
        self.state = played(self.state, seat, placement)
        self.actions.append(rules.notate(placement))
        self._pass_is_due = self.state.passed is not None

    def _pass(self, seat: int | None) -> None:
        """The rules have already made every forced pass, so this only checks that it was one."""
        turn = self.state.turn
        if turn is not None and (seat == turn or not self._pass_is_due):
            raise ActionError("voluntary_pass", OUT_OF_TURN[turn])
        self._pass_is_due = False
