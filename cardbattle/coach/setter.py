"""Finds puzzles in the computer's games."""

from collections.abc import Iterator
from itertools import count, cycle
from random import Random

from cardbattle import bot, rules
from cardbattle.coach.choices import distinct
from cardbattle.coach.proof import Goal, Proof, TooHardError
from cardbattle.coach.puzzle import Puzzle
from cardbattle.rules import EndTurn, Place, State
from cardbattle.rules.actions import SLOTS

# A web process answers each try, so the whole search must be small.
_MOST_POSITIONS = 600
_MOST_SOUND_SHARE = 0.4
_EASY, _MEDIUM, _HARD = 3, 5, 7
# Each goal with the least level that is wanted of it, in turn.
_WANTED = (Goal.WIN, _EASY), (Goal.SURVIVE, _EASY), (Goal.WIN, _MEDIUM), (Goal.SURVIVE, _MEDIUM)


def from_own_games(seed: int) -> Iterator[Puzzle]:
    """No game gives more than one."""
    games = count(1)
    for goal, least in cycle(_WANTED):
        yield next(
            Puzzle(goal, rules.dump(state), level, game)
            for game in games
            for state in _turns(Random(f"{seed} {game}"))
            if (level := _level(state, goal)) >= least
        )


def _turns(rng: Random) -> Iterator[State]:
    state, levels = rules.start(rules.new_setup(rng)), [rng.choice((1, 2)) for _ in range(2)]
    while not state.outcome:
        seat = state.turn.seat
        action = bot.choose(rules.view(state, seat), levels[seat], rng)
        state = rules.apply(state, action)
        if isinstance(action, EndTurn) and not state.outcome:
            yield state


def _level(state: State, goal: Goal) -> int:
    """By the length of a win, or how few cards of the hand save the game. 0 if it is no puzzle."""
    seat, proof = state.turn.seat, Proof(goal, _MOST_POSITIONS)
    view = rules.view(state, seat)
    if state.sides[1 - seat if goal == Goal.WIN else seat].standing > len(SLOTS):
        return 0
    try:
        if goal == Goal.SURVIVE and (
            proof.is_sound(view, EndTurn()) or Proof(Goal.WIN).can_reach(view)
        ):
            return 0
        sound = list(proof.sound_actions(view))
        if not 0 < len(sound) <= _MOST_SOUND_SHARE * len(distinct(view)) or _is_quick(
            state, proof, 2
        ):
            return 0
        if goal == Goal.SURVIVE:
            cards = {action.card for action in sound if isinstance(action, Place)}
            return {1: _HARD, 2: _MEDIUM, 3: _MEDIUM}.get(len(cards), _EASY)
        return (
            _EASY
            if _is_quick(state, proof, 3)
            else _MEDIUM
            if _is_quick(state, proof, 4)
            else _HARD
        )
    except TooHardError:
        return 0


def _is_quick(state: State, proof: Proof, actions: int) -> bool:
    """Whether so few actions solve it, the end of the turn included."""
    if state.outcome or not actions:
        return bool(state.outcome)
    return any(
        isinstance(action, EndTurn) or _is_quick(rules.apply(state, action), proof, actions - 1)
        for action in proof.sound_actions(rules.view(state, state.turn.seat))
    )
