"""Plays two GTP programs against each other, with our rules as the referee."""

import json
import math
import os
import statistics
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path

from blokus import rules
from blokus.engine.gtp_client import COLOURS, Program
from gameportal.core.rules import ActionError

# Of the sequential test, either way.
_RISK = 0.05


class ArenaError(Exception):
    pass


class _Contestant(Program):
    moves, cpu_seconds = 0, 0.0

    def move(self, colour: str) -> str:
        before = float(self.ask("cputime"))
        move = self.ask(f"genmove {colour}")
        self.cpu_seconds += float(self.ask("cputime")) - before
        self.moves += 1
        return move


@dataclass(frozen=True)
class Game:
    first_had_violet: bool
    # Both for the first program.
    score: float
    margin: int
    moves: Sequence[str]
    # For each program.
    cpu_seconds: Sequence[float]
    move_counts: Sequence[int]


class Logbook:
    """A match's games in a file: a line of JSON for the programs, then one for each game."""

    def __init__(self, path: Path, commands: tuple[str, str]) -> None:
        self._path = path
        try:
            stored = path.read_bytes() if path.exists() else b""
            # A stop can leave half a line.
            whole = stored[: stored.rfind(b"\n") + 1]
            header, *rows = map(json.loads, (whole or stored or b"null").splitlines())
            self.games = [Game(**row) for row in rows]
            if stored and list(header) != ["programs"]:
                raise ArenaError(f"{path} is not a saved match.")
            # With no game played, as after a mistyped command, any programs may have the file.
            if rows and header["programs"] != list(commands):
                raise ArenaError(f"{path} is not a match between these two programs.")
            if rows:
                os.truncate(path, len(whole))
            else:
                path.write_text(json.dumps({"programs": commands}) + "\n", encoding="utf-8")
        except OSError as error:
            raise ArenaError(f"Cannot use {path}: {error.strerror}.") from error
        except (ValueError, TypeError) as error:
            raise ArenaError(f"{path} is not a saved match.") from error

    def add(self, game: Game) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            print(json.dumps(asdict(game)), file=file)


def is_stronger(scores: Sequence[float], elo: int) -> bool | None:
    """A sequential test of "stronger by `elo`" against "no stronger". None until it can tell."""
    hoped = 1 / (1 + 10 ** (-elo / 400))
    # A win and a loss are imagined, or a clean sweep would have no variance.
    variance = statistics.pvariance([*scores, 0, 1])
    evidence = (hoped - 0.5) * (sum(scores) - len(scores) * (hoped + 0.5) / 2) / variance
    return evidence > 0 if abs(evidence) >= math.log((1 - _RISK) / _RISK) else None


def play_match(commands: tuple[str, str], games: int, played: int = 0) -> Iterator[Game]:
    with ExitStack() as stack:
        programs = []
        for index, command in enumerate(commands):
            programs.append(program := _Contestant(command))
            stack.callback(program.close)
            program.ask("set_game Blokus Duo")
            # A seeded program that starts afresh would play its first games again.
            if played and program.ask("known_command set_random_seed") == "true":
                seed = zlib.crc32(f"{played} {index} {command}".encode()) // 2
                program.ask(f"set_random_seed {seed}")
        first, second = programs
        for number in range(played, games):
            seat = number % 2
            winner, state = _play_game((second, first) if seat else (first, second))
            left = rules.scores(state)
            yield Game(
                seat == 0,
                0.5 if winner is None else float(winner == seat),
                left[1 - seat] - left[seat],
                [rules.notate(piece) for _, piece in state.placed],
                [round(program.cpu_seconds, 4) for program in programs],
                [program.moves for program in programs],
            )


def _play_game(programs: tuple[_Contestant, _Contestant]) -> tuple[int | None, rules.State]:
    """The winner, and the last position."""
    for program in programs:
        program.ask("clear_board")
        program.moves, program.cpu_seconds = 0, 0.0
    state = rules.start({})
    while (seat := state.turn) is not None:
        move = programs[seat].move(COLOURS[seat])
        if move.lower() == "resign":
            return 1 - seat, state
        try:
            state = rules.apply(state, rules.parse(move))
        except ActionError as error:
            raise ArenaError(f"“{programs[seat].command}” played {move}: {error}") from error
        programs[1 - seat].ask(f"play {COLOURS[seat]} {move}")
    outcome = rules.outcome(state)
    return outcome.winner if outcome else None, state
