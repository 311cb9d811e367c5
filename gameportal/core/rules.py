"""What the portal needs to know about a game's rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, TypeVar

from gameportal.core.text import UserError

Json = dict[str, Any]
SEATS = (0, 1)

State = TypeVar("State")
Action = TypeVar("Action")
View_co = TypeVar("View_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. No winner is a draw."""

    winner: int | None
    reason: str


class ActionError(UserError):
    """The rules refuse an action."""


class MalformedActionError(ActionError):
    """The text names no action."""


class IllegalActionError(ActionError):
    """The action is not allowed in this state."""


class Rules(Protocol[State, Action, View_co]):
    """Pure functions over immutable states. A module can implement this."""

    def new_setup(self, rng: Random) -> Json:
        """Everything left to chance, decided once and stored with the match."""

    def start(self, setup: Json) -> State: ...

    def to_move(self, state: State) -> int | None:
        """The seat that acts next (a turn may hold several actions), or None at the end."""

    def legal(self, state: State) -> Sequence[Action]: ...

    def apply(self, state: State, action: Action) -> State:
        """The next state, after any forced pass or draw. Raises IllegalActionError."""

    def outcome(self, state: State) -> Outcome | None: ...

    def scores(self, state: State) -> tuple[int, int]: ...

    def view(self, state: State, seat: int | None, *, reveal: bool = False) -> View_co:
        """What a seat, or a spectator (None), may know. `reveal` is for finished matches."""

    def parse(self, text: str) -> Action:
        """Raises MalformedActionError."""

    def notate(self, action: Action) -> str: ...

    def dump(self, state: State) -> Json: ...

    def load(self, data: Json) -> State: ...

    def diagram(self, state: State) -> str:
        """The whole position as plain text, secrets included."""


def states(rules: Rules[State, Any, Any], setup: Json, actions: Iterable[str]) -> Iterator[State]:
    """The starting state, then the state after each action."""
    state = rules.start(setup)
    yield state
    for action in actions:
        state = rules.apply(state, rules.parse(action))
        yield state
