"""A position in which the mover can be sure to win this turn, or to survive the next."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from cardbattle import rules
from cardbattle.rules import State
from gameportal.core.rules import Json

SHIPPED = Path(__file__).with_name("puzzles.jsonl")


@dataclass(frozen=True)
class Puzzle:
    goal: str
    # One of the deals that fit what the mover sees.
    position: Json
    level: int
    # The number of the game that it comes from.
    game: int

    @property
    def start(self) -> State:
        return rules.load(self.position)

    def as_line(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":")) + "\n"


def read(path: Path) -> list[Puzzle]:
    return [Puzzle(**json.loads(line)) for line in path.read_text().splitlines()]


@cache
def shipped() -> list[Puzzle]:
    """A puzzle's number is its line, from 1. Links and results hold it, so only add lines."""
    return read(SHIPPED)
