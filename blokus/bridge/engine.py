"""A GTP program that may cheat, and that may only know how to start on e10."""

from collections.abc import Sequence
from contextlib import suppress

from blokus import rules
from blokus.engine.gtp_client import COLOURS, Program, ProgramError, RejectedError
from blokus.rules.board import SIZE
from blokus.rules.notation import placement_of
from gameportal.core.rules import ActionError

# Where GTP has each colour start.
_STARTS = "e10", "j5"


def turned(move: str) -> str:
    """By half a turn, which swaps the start points."""
    cells = rules.parse(move).cells
    return rules.notate(placement_of([(SIZE - 1 - x, SIZE - 1 - y) for x, y in cells]))


class Engine:
    def __init__(self, command: str, timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._program: Program | None = None
        # The pieces on the engine's own board, if that is known.
        self._board: list[tuple[int, str]] | None = None

    def start(self) -> Program:
        self._program = Program(self._command, self._timeout)
        # An engine that knows only this game need not know the command.
        with suppress(RejectedError):
            self._program.ask("set_game Blokus Duo")
        return self._program

    def stop(self) -> None:
        if self._program:
            self._program.close()
        self._program, self._board = None, None

    def choose(
        self, placed: Sequence[tuple[int, str]], seat: int, legal: Sequence[str]
    ) -> str | None:
        """One of `legal`, or None to resign. After an ProgramError the program starts afresh."""
        is_turned = any(_STARTS[1 - owner] in move.split(",") for owner, move in placed[:1])
        board = [(owner, turned(move) if is_turned else move) for owner, move in placed]
        try:
            program = self._program or self.start()
            self._set_up(program, board)
            answer = program.ask(f"genmove {COLOURS[seat]}")
            if answer.lower() == "resign":
                self._board = None
                return None
            with suppress(ActionError):
                own = rules.notate(rules.parse(answer))
                if (move := turned(own) if is_turned else own) in legal:
                    self._board = [*board, (seat, own)]
                    return move
            moves = " ".join(f"{COLOURS[owner]}:{move}" for owner, move in board) or "no moves"
            raise ProgramError(
                f"The engine played “{answer[:60]}”, which is illegal after {moves}."
            )
        except ProgramError:
            self.stop()
            raise

    def _set_up(self, program: Program, board: list[tuple[int, str]]) -> None:
        if self._board is None or self._board != board[: len(self._board)]:
            program.ask("clear_board")
            self._board = []
        for owner, move in board[len(self._board) :]:
            program.ask(f"play {COLOURS[owner]} {move}")
