"""A position: whole (`State`), or as one viewer knows it (`View`)."""

from typing import Generic, NamedTuple, TypeVar

from cardbattle.rules.cards import Card, Face
from cardbattle.rules.events import Event
from gameportal.core.rules import Outcome

BARRIERS = 5
HAND_SIZE = 5
QUIET_TURNS_TO_DRAW = 20
# The longest turn has 7 actions, so this covers the current turn and most of the last.
EVENTS_KEPT = 12

Face_co = TypeVar("Face_co", bound=Face, covariant=True)


class Fighter(NamedTuple, Generic[Face_co]):
    """A card in the battle zone. The last three flags are about the current turn."""

    card: Face_co
    in_attack: bool
    face_up: bool
    placed: bool = False
    switched: bool = False
    attacked: bool = False


class Side(NamedTuple, Generic[Face_co]):
    # All five as dealt. The first `standing` of them have not fallen.
    barriers: tuple[Face_co, ...]
    standing: int
    hand: tuple[Face_co, ...]
    # The next card to be drawn is first.
    deck: tuple[Face_co, ...]
    zone: tuple[Fighter[Face_co] | None, ...] = (None, None, None)
    # Fighters lost, oldest first. A fight shows both cards, so these are no secret.
    destroyed: tuple[Card, ...] = ()


class Turn(NamedTuple):
    # From 0. The seats alternate.
    number: int = 0
    placed: bool = False
    # Whether this turn has placed or destroyed anything, and how many before it have not.
    progress: bool = False
    quiet_before: int = 0

    @property
    def seat(self) -> int:
        return self.number % 2

    @property
    def is_first(self) -> bool:
        return self.number < 2

    @property
    def quiet(self) -> int:
        """Whole turns since the last progress."""
        return 0 if self.progress else self.quiet_before


class State(NamedTuple):
    sides: tuple[Side[Card], Side[Card]]
    turn: Turn = Turn()
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None

    @property
    def ply(self) -> int:
        return self.events[-1].number if self.events else 0


class View(NamedTuple):
    # Whose view this is; None for a spectator.
    seat: int | None
    sides: tuple[Side[Face], Side[Face]]
    turn: Turn
    events: tuple[Event, ...]
    outcome: Outcome | None

    @property
    def ply(self) -> int:
        return self.events[-1].number if self.events else 0
