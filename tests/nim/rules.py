"""Take one, two or three stones. Whoever takes the last wins."""

from typing import NamedTuple

from gameportal.core.rules import IllegalActionError, MalformedActionError, Outcome
from gameportal.core.text import Text

STONES = 13


class State(NamedTuple):
    takes: tuple[int, ...] = ()

    @property
    def left(self):
        return STONES - sum(self.takes)


def new_setup(rng):
    return {}


def start(setup):
    return State()


def to_move(state):
    return len(state.takes) % 2 if state.left else None


def legal(state):
    return [take for take in (1, 2, 3) if take <= state.left]


def apply(state, action):
    if action not in legal(state):
        raise IllegalActionError("too_many", Text("There are not so many stones."))
    return State((*state.takes, action))


def outcome(state):
    return None if state.left else Outcome(1 - len(state.takes) % 2, "last_stone")


def scores(state):
    return sum(state.takes[::2]), sum(state.takes[1::2])


def view(state, seat, *, reveal=False):
    return state


def parse(text):
    if text not in ("1", "2", "3"):
        raise MalformedActionError("no_such_action", Text("Take 1, 2 or 3 stones."))
    return int(text)


def notate(action):
    return str(action)


def dump(state):
    return {"takes": list(state.takes)}


def load(data):
    return State(tuple(data["takes"]))


def diagram(state):
    return "o" * state.left
