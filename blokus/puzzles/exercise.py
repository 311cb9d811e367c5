"""Plays a puzzle out against best defence."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blokus import rules
from blokus.coach import marks
from blokus.puzzles.models import MissedWin
from blokus.puzzles.puzzle import Puzzle
from blokus.puzzles.search import Search
from blokus.rules import Placement, State
from gameportal.coach import Course, Exercise, Judge, Standing


class Ending(Exercise):
    def __init__(self, puzzle: Puzzle, missed: MissedWin | None = None) -> None:
        self.puzzle, self.missed, self.seat, self.level = puzzle, missed, puzzle.seat, puzzle.level

    @property
    def source(self) -> str:
        return self.missed.match.code if self.missed else ""

    @property
    def task(self) -> str:
        return _("%(own)s to play and win") % {"own": _("Orange") if self.seat else _("Violet")}

    @property
    def situation(self) -> str:  # type: ignore[override]
        return self._score(self.puzzle.start)

    def play(self, actions: Sequence[str], judge: Judge) -> Course:
        state, seat, sound = self.puzzle.start, self.seat, list[Placement]()
        for move in map(rules.parse, actions):
            state = rules.apply(state, move)
            wins, reply = self.puzzle.answer(state, [*sound, move])
            state = rules.apply(state, reply) if reply else state
            if not wins:
                remark = _("After that you cannot place enough squares to win.")
                remark = (
                    _("Your opponent answers like this, and you can no longer win.")
                    if reply
                    else remark
                )
                faulty = marks.move("faulty", move)
                return Course(state, Standing.FAILED, actions[: len(sound)], remark, faulty)
            sound.append(move)
            while state.turn == 1 - seat:
                state = rules.apply(state, Search().best_move(state, at_most=-1))
            # Once the other side is stuck and behind, the rest would prove nothing.
            if state.has_won(seat):
                own, other = self._squares(state)
                remark = _("Solved! You win with %(own)d squares to %(other)d.") % {
                    "own": own,
                    "other": other,
                }
                return Course(state, Standing.SOLVED, actions[: len(sound)], remark)
        so_far = _("That still wins. Go on.") + " " if sound else ""
        return Course(state, Standing.OPEN, actions, so_far + self._score(state))

    def answer(self, course: Course) -> str:
        if not course.sound:
            return self.puzzle.wins.split()[0]
        sound = [rules.parse(action) for action in course.sound]
        return next(
            rules.notate(move)
            for move in sorted(rules.legal(course.state), key=lambda move: -move.piece)
            if self.puzzle.answer(rules.apply(course.state, move), [*sound, move]).wins
        )

    def _squares(self, state: State) -> tuple[int, int]:
        return state.covered[self.seat].bit_count(), state.covered[1 - self.seat].bit_count()

    def _score(self, state: State) -> str:
        own, other = self._squares(state)
        if not (gap := abs(own - other)):
            return _("The score is level.")
        if own > other:
            text = ngettext(
                "You are %(squares)s square ahead.", "You are %(squares)s squares ahead.", gap
            )
        else:
            text = ngettext(
                "You are %(squares)s square behind.", "You are %(squares)s squares behind.", gap
            )
        return text % {"squares": gap}
