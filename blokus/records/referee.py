"""Checks a file's moves against the rules, whatever their notation."""

from collections.abc import Callable

from blokus import rules
from blokus.rules import Placement
from gameportal.core.records import bad_move
from gameportal.core.rules import ActionError, Json, Outcome
from gameportal.core.text import Text

# Reads one move as written. None is a pass. Raises ActionError.
MoveReader = Callable[[str], Placement | None]

_OUT_OF_TURN = (
    Text("It is violet’s turn: a player who can move may not pass."),
    Text("It is orange’s turn: a player who can move may not pass."),
)


class Referee:
    """Follows one game. Moves are numbered as the file has them, written passes included."""

    def __init__(self, setup: Json, read_move: MoveReader) -> None:
        self.state = rules.start(setup)
        self.actions: list[str] = []
        self._read_move = read_move
        self._number = 0
        self._pass_is_due = False

    @property
    def outcome(self) -> Outcome | None:
        return rules.outcome(self.state)

    def follow(self, written: str, seat: int | None) -> None:
        """Plays the move, for the seat if the file names one. Raises RecordError."""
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
        if self.state.turn is not None and seat not in (None, self.state.turn):
            raise ActionError("out_of_turn", _OUT_OF_TURN[self.state.turn])
        self.state = rules.apply(self.state, placement)
        self.actions.append(rules.notate(placement))
        self._pass_is_due = self.state.passed is not None

    def _pass(self, seat: int | None) -> None:
        """The rules have already made every forced pass, so this only checks that it was one."""
        turn = self.state.turn
        if turn is not None and (seat == turn or not self._pass_is_due):
            raise ActionError("voluntary_pass", _OUT_OF_TURN[turn])
        self._pass_is_due = False
