"""Plays two GTP programs against each other, with our rules as the referee."""

import shlex
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from blokus import rules
from gameportal.core.rules import ActionError

_COLOURS = "bw"


class ArenaError(Exception):
    pass


class Program:
    def __init__(self, command: str) -> None:
        self.command = command
        self.moves, self.cpu_seconds = 0, 0.0
        try:
            self._process = subprocess.Popen(
                shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        except (OSError, ValueError, IndexError) as error:
            raise ArenaError(f"Cannot start “{command}”: {error}") from error

    def ask(self, request: str) -> str:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(BrokenPipeError):
            print(request, file=self._process.stdin, flush=True)
        answer = ""
        while (line := self._process.stdout.readline()).strip():
            answer += line
        if not answer.startswith("="):
            raise ArenaError(f"“{self.command}” answered “{request}” with “{answer.strip()}”.")
        return answer[1:].strip()

    def move(self, colour: str) -> str:
        before = float(self.ask("cputime"))
        move = self.ask(f"genmove {colour}")
        self.cpu_seconds += float(self.ask("cputime")) - before
        self.moves += 1
        return move

    def close(self) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.communicate()


@dataclass(frozen=True)
class Game:
    first_had_violet: bool
    # Both for the first program.
    score: float
    margin: int
    # Each program's mean so far.
    cpu_per_move: tuple[float, float]


def play_match(commands: tuple[str, str], games: int) -> Iterator[Game]:
    with ExitStack() as stack:
        programs = []
        for command in commands:
            programs.append(Program(command))
            stack.callback(programs[-1].close)
            programs[-1].ask("set_game Blokus Duo")
        first, second = programs
        for number in range(games):
            seat = number % 2
            winner, left = _play_game((second, first) if seat else (first, second))
            yield Game(
                seat == 0,
                0.5 if winner is None else float(winner == seat),
                left[1 - seat] - left[seat],
                (first.cpu_seconds / first.moves, second.cpu_seconds / second.moves),
            )


def _play_game(programs: tuple[Program, Program]) -> tuple[int | None, tuple[int, int]]:
    """The winner, and the squares left."""
    for program in programs:
        program.ask("clear_board")
    state = rules.start({})
    while (seat := state.turn) is not None:
        move = programs[seat].move(_COLOURS[seat])
        if move.lower() == "resign":
            return 1 - seat, rules.scores(state)
        try:
            state = rules.apply(state, rules.parse(move))
        except ActionError as error:
            raise ArenaError(f"“{programs[seat].command}” played {move}: {error}") from error
        programs[1 - seat].ask(f"play {_COLOURS[seat]} {move}")
    outcome = rules.outcome(state)
    return outcome.winner if outcome else None, rules.scores(state)
