"""Plays a puzzle out against best defence."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from blokus import rules
from blokus.puzzles.puzzle import Puzzle
from blokus.puzzles.search import Search
from blokus.rules import Placement, State


class Standing(StrEnum):
    OPEN = "open"
    FAILED = "failed"
    SOLVED = "solved"


class Course(NamedTuple):
    state: State
    standing: Standing
    # The solver's moves that keep the win, and the one after them that does not.
    sound: tuple[Placement, ...] = ()
    wrong: Placement | None = None


def play(puzzle: Puzzle, moves: Sequence[Placement]) -> Course:
    """Stops at the end, or at the first wrong move. Raises IllegalActionError."""
    state, seat = puzzle.start, puzzle.seat
    for count, move in enumerate(moves, 1):
        state = rules.apply(state, move)
        wins, reply = puzzle.answer(state, moves[:count])
        state = rules.apply(state, reply) if reply else state
        if not wins:
            return Course(state, Standing.FAILED, tuple(moves[: count - 1]), move)
        while state.turn == 1 - seat:
            state = rules.apply(state, Search().best_move(state, at_most=-1))
        # Once the other side is stuck and behind, the rest would prove nothing.
        if state.has_won(seat):
            return Course(state, Standing.SOLVED, tuple(moves[:count]))
    return Course(state, Standing.OPEN, tuple(moves))


def winning_move(puzzle: Puzzle, course: Course) -> Placement:
    """For a course that is open."""
    if not course.sound:
        return puzzle.winning_moves[0]
    return next(
        move
        for move in sorted(rules.legal(course.state), key=lambda move: -move.piece)
        if puzzle.answer(rules.apply(course.state, move), [*course.sound, move]).wins
    )
