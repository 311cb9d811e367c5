"""A puzzle, and how it answers a move. It needs neither Django nor the engine."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from blokus import rules
from blokus.puzzles.search import Search
from blokus.rules import Placement, State
from blokus.rules.board import images

SHIPPED = Path(__file__).with_name("puzzles.jsonl")


class Answer(NamedTuple):
    wins: bool
    # The best defence or the refutation. None if the other side cannot move.
    reply: Placement | None


@dataclass(frozen=True)
class Puzzle:
    # Each colour's pieces, and the first moves that win, separated by spaces.
    violet: str
    orange: str
    seat: int
    wins: str
    # The weakest level of the computer from which all find a winning move.
    level: int
    # What plain search would be slow to find: the solver's moves so far -> [wins, reply].
    answers: dict[str, tuple[bool, str]]
    # The number of the engine's game that it comes from.
    game: int = 0

    @property
    def start(self) -> State:
        return rules.set_up(self.violet, self.orange, self.seat)

    @property
    def winning_moves(self) -> list[Placement]:
        return [rules.parse(move) for move in self.wins.split()]

    @property
    def likeness(self) -> tuple[int, ...]:
        """The same for puzzles that offer the same choices, however the board is turned."""
        turned = zip(*(images(move.mask) for move in rules.legal(self.start)), strict=True)
        return min(tuple(sorted(masks)) for masks in turned)

    def answer(self, state: State, tried: Sequence[Placement]) -> Answer:
        """To the last of the solver's moves, which has led to the state."""
        if stored := self.answers.get(written(tried)):
            return Answer(stored[0], rules.parse(stored[1]) if stored[1] else None)
        return searched_answer(Search(), state, self.seat)

    def as_line(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":")) + "\n"


def searched_answer(search: Search, state: State, seat: int) -> Answer:
    wins = search.reaches(state, seat, 1)
    if state.turn != 1 - seat:
        return Answer(wins, None)
    if wins:
        return Answer(wins, search.best_move(state, at_most=-1))
    return Answer(wins, search.move_reaching(state, 1) or search.move_reaching(state, 0))


def written(moves: Sequence[Placement]) -> str:
    return " ".join(map(rules.notate, moves))


def read(path: Path) -> list[Puzzle]:
    return [Puzzle(**json.loads(line)) for line in path.read_text().splitlines()]


@cache
def shipped() -> list[Puzzle]:
    """A puzzle's number is its line, from 1. Links and results hold it, so only add lines."""
    return read(SHIPPED)
