"""A GTP program that may crash, hang or cheat, and that may only know how to start on e10."""

import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from blokus import rules
from blokus.engine.arena import split_command
from blokus.rules.board import SIZE
from blokus.rules.notation import placement_of
from gameportal.core.rules import ActionError

_COLOURS = "bw"
# Where GTP has each colour start.
_STARTS = "e10", "j5"


class EngineError(Exception):
    pass


class RejectedError(EngineError):
    """The engine is well, and answered with a question mark."""


def turned(move: str) -> str:
    """By half a turn, which swaps the start points."""
    cells = rules.parse(move).cells
    return rules.notate(placement_of([(SIZE - 1 - x, SIZE - 1 - y) for x, y in cells]))


class Engine:
    def __init__(self, command: str, timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: subprocess.Popen[bytes] | None = None
        # The pieces on the engine's own board, if that is known.
        self._board: list[tuple[int, str]] | None = None

    def start(self) -> None:
        try:
            self._process = subprocess.Popen(
                split_command(self._command), 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except (OSError, ValueError, IndexError) as error:
            raise EngineError(f"Cannot start “{self._command}”: {error}") from error
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        reading = self._process.stdout, self._lines
        threading.Thread(target=_read, args=reading, daemon=True).start()
        # An engine that knows only this game need not know the command.
        with suppress(RejectedError):
            self._ask("set_game Blokus Duo")

    def stop(self) -> None:
        if self._process and self._process.stdin:
            self._process.kill()
            self._process.wait()
            self._process.stdin.close()
        self._process, self._board = None, None

    def choose(
        self, placed: Sequence[tuple[int, str]], seat: int, legal: Sequence[str]
    ) -> str | None:
        """One of `legal`, or None to resign. After an EngineError the program starts afresh."""
        is_turned = any(_STARTS[1 - owner] in move.split(",") for owner, move in placed[:1])
        board = [(owner, turned(move) if is_turned else move) for owner, move in placed]
        try:
            self._set_up(board)
            answer = self._ask(f"genmove {_COLOURS[seat]}")
            if answer.lower() == "resign":
                self._board = None
                return None
            with suppress(ActionError):
                own = rules.notate(rules.parse(answer))
                if (move := turned(own) if is_turned else own) in legal:
                    self._board = [*board, (seat, own)]
                    return move
            moves = " ".join(f"{_COLOURS[owner]}:{move}" for owner, move in board) or "no moves"
            raise EngineError(f"The engine played “{answer[:60]}”, which is illegal after {moves}.")
        except EngineError:
            self.stop()
            raise

    def _set_up(self, board: list[tuple[int, str]]) -> None:
        if self._process is None:
            self.start()
        if self._board is None or self._board != board[: len(self._board)]:
            self._ask("clear_board")
            self._board = []
        for owner, move in board[len(self._board) :]:
            self._ask(f"play {_COLOURS[owner]} {move}")

    def _ask(self, request: str) -> str:
        assert self._process
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(f"{request}\n".encode())
        answer, deadline = "", time.monotonic() + self._timeout
        while (line := self._next_line(request, deadline)) or not answer:
            # Some engines chatter before they answer.
            if answer or line.startswith(("=", "?")):
                answer += f"{line}\n"
        if answer.startswith("?"):
            raise RejectedError(f"The engine answered “{request}” with “{answer.strip()[:200]}”.")
        return answer[1:].strip()

    def _next_line(self, request: str, deadline: float) -> str:
        with suppress(Empty):
            if (left := deadline - time.monotonic()) > 0:
                if (line := self._lines.get(timeout=left)) is None:
                    raise EngineError(f"The engine stopped before it answered “{request}”.")
                return line
        raise EngineError(
            f"The engine did not answer “{request}” in {self._timeout:g} s (see --timeout)."
        )


def _read(output: IO[bytes], lines: "SimpleQueue[str | None]") -> None:
    with output:
        for line in output:
            lines.put(line.decode(errors="replace").strip())
    lines.put(None)
