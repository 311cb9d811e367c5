"""Finds puzzles with the engine. It loads numba."""

from collections.abc import Iterator
from itertools import count
from random import Random

from blokus import rules
from blokus.engine.player import choose_move
from blokus.engine.solver import Solver, UnsolvedError, is_ending, winning_moves
from blokus.puzzles.puzzle import Puzzle, searched_answer, written
from blokus.puzzles.search import Search, TooLargeError
from blokus.rules import Placement, State

_PLAYING_LEVEL = 5
_GRADING_LEVELS, _TRIES = range(1, 8), 3
# Between the two sides. Larger endings are more than a person can work out.
_MOST_MOVES = 50
_FEWEST_CHOICES, _MOST_WINS = 6, 2
# Of the moves with the largest piece, so few win that putting it just anywhere fails.
_LUCKY_SHARE = 1 / 4
# In positions: for the solver, for a whole proof by plain search, and for one answer on a page.
_SOLVER_EFFORT, _PROOF_EFFORT, _ANSWER_EFFORT = 2_000_000, 40_000, 3_000
_MOST_ANSWERS = 300


def from_own_games(seed: int, made: list[Puzzle]) -> Iterator[Puzzle]:
    """At most one from each further game. A game depends only on the seed and its number."""
    known = {puzzle.likeness for puzzle in made}
    for game in count(made[-1].game + 1 if made else 1):
        rng, state = Random(f"{seed} {game}"), rules.start({})
        while state.turn is not None:
            if _is_worth_setting(state) and (puzzle := _set_puzzle(state, game)):
                if puzzle.likeness not in known:
                    known.add(puzzle.likeness)
                    yield puzzle
                break
            state = rules.apply(state, _move_of(_PLAYING_LEVEL, state, rng))


def missed_win(state: State) -> Puzzle | None:
    return _set_puzzle(state) if is_ending(state) else None


def _set_puzzle(state: State, game: int = 0) -> Puzzle | None:
    """None unless the mover is proved to win, and every try can be answered at once."""
    wins = winning_moves(state, _SOLVER_EFFORT)
    if not wins or state.turn is None:
        return None
    answers: dict[str, tuple[bool, str]] = {}
    try:
        _prepare(state, state.turn, [], Solver(5 * _SOLVER_EFFORT), answers)
    except UnsolvedError:
        return None
    violet, orange = (written([p for owner, p in state.placed if owner == s]) for s in (0, 1))
    return Puzzle(violet, orange, state.turn, written(wins), _grade(state, wins), answers, game)


def _is_worth_setting(state: State) -> bool:
    if not is_ending(state, _MOST_MOVES) or not any(state.fits(1 - (state.turn or 0))):
        return False
    moves, wins = rules.legal(state), winning_moves(state, _SOLVER_EFFORT // 10)
    if len(moves) < _FEWEST_CHOICES or not wins or len(wins) > _MOST_WINS:
        return False
    size = max(move.mask.bit_count() for move in moves)
    largest = [move in wins for move in moves if move.mask.bit_count() == size]
    if sum(largest) > _LUCKY_SHARE * len(largest):
        return False
    try:
        return Search(_PROOF_EFFORT).winning_moves(state) == wins
    except TooLargeError:
        return False


def _prepare(
    state: State,
    seat: int,
    tried: list[Placement],
    solver: Solver,
    answers: dict[str, tuple[bool, str]],
) -> None:
    """Stores the answers that plain search is slow to find. What follows a quick one is smaller."""
    for move in rules.legal(state):
        after = rules.apply(state, move)
        try:
            searched_answer(Search(_ANSWER_EFFORT), after, seat)
        except TooLargeError:
            if len(answers) == _MOST_ANSWERS:
                raise UnsolvedError from None
            wins = solver.reaches(state, move, 1)
            reply = [solver.best(after).move] if after.turn == 1 - seat else []
            answers[written([*tried, move])] = wins, written(reply)
            after = rules.apply(after, reply[0]) if reply else after
            if wins and after.turn == seat:
                _prepare(after, seat, [*tried, move], solver, answers)


def _grade(state: State, wins: list[Placement]) -> int:
    """One more than the strongest level that misses the win in any of its tries."""
    rng = Random(state.occupied)
    for level in reversed(_GRADING_LEVELS):
        if any(_move_of(level, state, rng) not in wins for _ in range(_TRIES)):
            return level + 1
    return _GRADING_LEVELS[0]


def _move_of(level: int, state: State, rng: Random) -> Placement:
    # The clock stands still, so that a slow machine plays the same moves.
    return choose_move(state, level, rng, clock=lambda: 0.0)
