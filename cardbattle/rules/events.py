"""What each action did. A table animates and announces these."""

from dataclasses import dataclass

from cardbattle.rules.cards import Card, Face
from cardbattle.rules.fights import Fight


@dataclass(frozen=True, slots=True)
class _Event:
    # Which action of the game this was, from 1, and who took it.
    number: int
    seat: int


@dataclass(frozen=True, slots=True)
class Placed(_Event):
    slot: int
    card: Face
    in_attack: bool


@dataclass(frozen=True, slots=True)
class Switched(_Event):
    slot: int
    card: Card
    in_attack: bool


@dataclass(frozen=True, slots=True)
class Fought(_Event):
    slot: int
    target: int
    fight: Fight
    was_face_down: bool


@dataclass(frozen=True, slots=True)
class BrokeBarrier(_Event):
    slot: int
    card: Card


@dataclass(frozen=True, slots=True)
class EndedTurn(_Event):
    # What the other seat then drew.
    drawn: Face | None


Event = Placed | Switched | Fought | BrokeBarrier | EndedTurn
