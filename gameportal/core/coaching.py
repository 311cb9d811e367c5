"""What a game's coach says about a move, as data that can be stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Mark(NamedTuple):
    """Something drawn on a position. Each game has its own kinds, and its own way to say where."""

    kind: str
    where: str


@dataclass(frozen=True)
class Remark:
    """An idea as it shows in one position. With no idea, the marks speak alone."""

    idea: str = ""
    marks: Sequence[Mark] = ()
    # Which of the coach's sentences says it, and what that leaves blank.
    says: str = ""
    facts: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Remark":
        marks: dict[str, Any] = {"marks": [Mark(*mark) for mark in data["marks"]]}
        return cls(**data | marks)


@dataclass(frozen=True)
class Judgement:
    """Of one action. The figures are in the game's own unit, and for the seat that acted."""

    seat: int
    played: str
    # How far ahead the seat can expect to end after it.
    lead: float
    # The best action found, and how much better it is. It is the played one if none is better.
    better: str
    cost: float = 0
    # How much better the action was than the others that come to mind.
    merit: float = 0
    # For a mistake: what was wrong with it, and what is right with the better one.
    fault: Remark = field(default_factory=Remark)
    virtue: Remark = field(default_factory=Remark)
    # By seat, what chance gave along with the action, such as a card that was drawn.
    luck: Sequence[float] = (0, 0)

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Judgement":
        remarks: dict[str, Any] = {name: Remark.load(data[name]) for name in ("fault", "virtue")}
        return cls(**data | remarks)
