"""A position in which one kind of move is clearly best. It needs neither Django nor the engine."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from blokus import rules
from blokus.rules import State

SHIPPED = Path(__file__).with_name("drills.jsonl")


@dataclass(frozen=True)
class Drill:
    idea: str
    # Pieces and moves are separated by spaces.
    violet: str
    orange: str
    seat: int
    # The moves that were found to be nearly as good as the first. Any other is judged when tried.
    right: str
    # One that looks good, and is clearly worse.
    wrong: str
    # They point at the idea, and do not give the move away.
    marks: list[tuple[str, str]]
    # Of the big moves that follow the idea, the share that are right.
    ease: float
    # The number of the game that it comes from.
    game: int

    @property
    def start(self) -> State:
        return rules.set_up(self.violet, self.orange, self.seat)

    def as_line(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":")) + "\n"


def read(path: Path) -> list[Drill]:
    return [Drill(**json.loads(line)) for line in path.read_text().splitlines()]


@cache
def shipped() -> list[Drill]:
    """A drill's number is its line, from 1. Links and results hold it, so only add lines."""
    return read(SHIPPED)
