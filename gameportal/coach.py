"""What a game gives the portal so that people can learn it. docs/learning.md has the methods."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext

from gameportal.core.coaching import Judgement, Mark, Remark
from gameportal.core.rules import Json, Rules
from gameportal.core.strength import Ladder

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Idea(NamedTuple):
    """Its slug is that of its lesson."""

    fault: "StrOrPromise"
    # A hint goes with marks. Praise is for an action that follows the idea, and a task for a drill.
    hint: "StrOrPromise"
    praise: "StrOrPromise"
    task: "StrOrPromise" = ""


class Standing(StrEnum):
    OPEN = "open"
    JUDGING = "judging"
    FAILED = "failed"
    SOLVED = "solved"


@dataclass(frozen=True)
class Course:
    """Where someone's actions have led in an exercise."""

    state: Any
    standing: Standing
    # Those of the actions that stand. Another try goes on from them.
    sound: Sequence[str] = ()
    remark: "StrOrPromise" = ""
    marks: Sequence[Mark] = ()


# The coach's judgement of an action in a state, against a better one. None until the worker has it.
Judge = Callable[[Any, str, str], Judgement | None]


class Exercise(ABC):
    """A position to solve: a step of a lesson, a drill, a puzzle, or a mistake to try again."""

    seat: int
    idea = ""
    # What a lesson adds to its own line, such as the score.
    situation = ""
    # How hard it is. Puzzles have the computer's level that solves them.
    level: float = 0

    @property
    def source(self) -> str:
        """The code of the match that a player's own puzzle came from."""
        return ""

    @abstractmethod
    def play(self, actions: Sequence[str], judge: Judge) -> Course:
        """Stops at the solution, or at the first wrong action. Raises ActionError."""

    @abstractmethod
    def answer(self, course: Course) -> str:
        """A right action, for a course that is open."""

    def hint(self) -> Remark | None:
        return None


class Step(NamedTuple):
    text: "StrOrPromise"
    exercise: Exercise


class Lesson(NamedTuple):
    title: "StrOrPromise"
    steps: Sequence[Step]


class Coach(ABC):
    rules: Rules[Any, Any, Any]
    ladder: Ladder
    ideas: Mapping[str, Idea]
    # What a `Remark` says, by its key.
    sentences: Mapping[str, "StrOrPromise"]
    # The least cost that is a mistake, and the least lead that fills a review's graph.
    mistake: float
    wide_lead: float
    # What the graph shows, and what a progress page calls the mean cost of an action.
    lead_name: "StrOrPromise"
    loss_name: "StrOrPromise"
    # Whether its judgements tell of luck.
    has_luck = False
    # For a hint that has no idea.
    plain_hint: "StrOrPromise" = ""
    lessons: Mapping[str, Lesson]
    # How many of them teach the rules, and so come before a first game.
    basics: int
    # Each one's number is its place, from 1.
    drills: Sequence[Exercise]
    puzzles: Sequence[Exercise]

    @abstractmethod
    def judge(self, state: Any, action: Any, better: Any = None) -> Judgement:
        """By what the mover could see. Only the worker calls this."""

    @abstractmethod
    def point_of(self, view: Any, action: Any, idea: str = "") -> Remark | None:
        """What a good action does: `idea`, if that holds. It must be quick, and need no engine."""

    @abstractmethod
    def describe_cost(self, cost: float) -> str:
        """As "9 squares"."""

    @abstractmethod
    def setup_from(self, setup: Json, actions: Sequence[str], seat: int) -> Json:
        """For a match that goes on from there. What the seat cannot see is dealt afresh."""

    def own_puzzles(self, player_id: int) -> Mapping[str, Exercise]:
        """Those that came from the player's matches, by their keys, the newest first."""
        return {}

    def own_puzzle(self, key: str) -> Exercise | None:
        return None

    def after_review(self, match_id: int, player_id: int | None) -> None:  # noqa: B027 - optional
        """Runs in the transaction that finishes a review."""

    def advise(self, view: Any, action: Any) -> str:
        """Goes with a `Scene` that has the action as its hint."""
        return gettext("This is the move. Play it.")

    def recall(self, view: Any, action: Any) -> str:
        """Says which action was a mistake, if its marks do not show that."""
        return ""

    def describe_fault(self, fault: Remark) -> str:
        return str(self.sentences[fault.says]) % fault.facts

    def describe_hint(self, point: Remark) -> str:
        return str(self.ideas[point.idea].hint if point.idea else self.plain_hint) % point.facts

    def describe_praise(self, point: Remark | None) -> str:
        return str(self.ideas[point.idea].praise) if point and point.idea else gettext("Good move.")


@dataclass(frozen=True)
class Choice(Exercise):
    """One action to find. Any that is nearly as good as the best counts."""

    coach: Coach
    start: Any
    seat: int
    # Those that are known to be right, the best first.
    right: Sequence[str]
    point: Remark
    level: float = 0
    # For another try at a mistake: what an action may cost, if that is less than a mistake.
    tolerance: float | None = None

    @property
    def idea(self) -> str:  # type: ignore[override]
        return self.point.idea

    def play(self, actions: Sequence[str], judge: Judge) -> Course:
        coach, rules = self.coach, self.coach.rules
        if not actions:
            task = coach.ideas[self.idea].task if self.idea else ""
            return Course(self.start, Standing.OPEN, remark=task)
        action = rules.parse(actions[0])
        after, written = rules.apply(self.start, action), rules.notate(action)
        point = coach.point_of(rules.view(self.start, self.seat), action, self.idea)
        if written in self.right:
            point = point if point and point.idea == self.idea else self.point
        elif not (judged := judge(self.start, written, self.right[0])):
            return Course(after, Standing.JUDGING)
        elif judged.cost >= min(self.tolerance or coach.mistake, coach.mistake):
            remark, marks = self._objection(judged.fault, point)
            cost = gettext("Cost: about %(cost)s.") % {"cost": coach.describe_cost(judged.cost)}
            return Course(after, Standing.FAILED, remark=f"{remark} {cost}", marks=marks)
        marks = point.marks if point else ()
        return Course(after, Standing.SOLVED, [written], coach.describe_praise(point), marks)

    def _objection(self, fault: Remark, point: Remark | None) -> tuple[str, Sequence[Mark]]:
        """A lesson or a drill keeps to its own idea, whatever else was wrong with the try."""
        if self.tolerance or not self.idea:
            return self.coach.describe_fault(fault), fault.marks
        marks = [
            *(mark for mark in fault.marks if mark.kind in ("faulty", "reply")),
            *self.point.marks,
        ]
        if point and point.idea == self.idea:
            return gettext("The right idea, but there is a stronger way to do it."), marks
        return self.coach.describe_hint(self.point), marks

    def answer(self, course: Course) -> str:
        return self.right[0]

    def hint(self) -> Remark | None:
        return self.point if self.point.idea or self.point.marks else None
