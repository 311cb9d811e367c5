"""Finds puzzles in the computer's games."""

from collections.abc import Iterator
from itertools import count
from random import Random

from cardbattle import bot, rules
from cardbattle.coach.choices import distinct
from cardbattle.coach.proof import Goal, Proof
from cardbattle.coach.puzzle import Puzzle
from cardbattle.rules import EndTurn, State
from cardbattle.rules.actions import SLOTS

# A web process answers each try, so the whole search must be small.
_MOST_POSITIONS = 1500
_LEAST_ACTIONS, _MOST_SOUND_SHARE = 3, 0.4
# By how many of levels 2 and 3 miss the solution.
_GRADES = 3, 5, 7


def from_own_games(seed: int) -> Iterator[Puzzle]:
    """The two goals take turns, and no game gives more than one."""
    goals = [Goal.WIN, Goal.SURVIVE]
    for game in count(1):
        rng = Random(f"{seed} {game}")
        if state := next((s for s in _turns(rng) if _is_a_puzzle(s, goals[0])), None):
            misses = sum(not _solves(state, goals[0], level, rng) for level in (2, 3))
            yield Puzzle(goals[0], rules.dump(state), _GRADES[misses], game)
            goals.reverse()


def _turns(rng: Random) -> Iterator[State]:
    state, levels = rules.start(rules.new_setup(rng)), [rng.choice((1, 2)) for _ in range(2)]
    while not state.outcome:
        seat = state.turn.seat
        action = bot.choose(rules.view(state, seat), levels[seat], rng)
        state = rules.apply(state, action)
        if isinstance(action, EndTurn) and not state.outcome:
            yield state


def _is_a_puzzle(state: State, goal: Goal) -> bool:
    seat, proof = state.turn.seat, Proof(goal)
    view = rules.view(state, seat)
    if state.sides[1 - seat if goal == Goal.WIN else seat].standing > len(SLOTS):
        return False
    if goal == Goal.SURVIVE and (
        proof.is_sound(view, EndTurn()) or Proof(Goal.WIN).can_reach(view)
    ):
        return False
    sound = list(proof.sound_actions(view))
    is_narrow = 0 < len(sound) <= _MOST_SOUND_SHARE * len(distinct(view))
    return (
        is_narrow
        and len(proof.known) <= _MOST_POSITIONS
        and not _is_quick(state, proof, _LEAST_ACTIONS - 1)
    )


def _is_quick(state: State, proof: Proof, actions: int) -> bool:
    """Whether so few actions solve it, the end of the turn included."""
    if state.outcome or not actions:
        return bool(state.outcome)
    return any(
        isinstance(action, EndTurn) or _is_quick(rules.apply(state, action), proof, actions - 1)
        for action in proof.sound_actions(rules.view(state, state.turn.seat))
    )


def _solves(state: State, goal: Goal, level: int, rng: Random) -> bool:
    seat, proof = state.turn.seat, Proof(goal)
    while rules.to_move(state) == seat:
        action = bot.choose(view := rules.view(state, seat), level, rng)
        if not proof.is_sound(view, action):
            return False
        state = rules.apply(state, action)
    return True
