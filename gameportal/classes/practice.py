"""What a class was set, and what its pupils have done."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.models import Club, Player
from gameportal.classes.models import Assignment
from gameportal.games import Game
from gameportal.learning.coaches import coach_of, coached_games
from gameportal.learning.models import Attempt, Kind
from gameportal.learning.progress import Progress
from gameportal.learning.reviews import Side, costs_by_idea
from gameportal.matches import policies
from gameportal.models import Seat

# Short of a week, so that last Monday's work goes when this Monday's is set.
_ONE_WEEKS_WORK = timedelta(days=5)
_RECENT_GAMES = 60


class Work(NamedTuple):
    assignment: Assignment
    # By pupil: the puzzles solved, or 1 for a lesson that is done.
    done: Counter[int]

    @property
    def finishers(self) -> int:
        return sum(count >= self.assignment.goal for count in self.done.values())


class Line(NamedTuple):
    pupil: Player
    done: list[tuple[Assignment, int]]
    # One for each game.
    ladders: list[Progress]

    @property
    def last_here(self) -> datetime | None:
        until = self.pupil.online_until
        return until and min(until, timezone.now())


class CostlyIdea(NamedTuple):
    game: Game[Any]
    slug: str
    fault: str
    # The mean of so many games.
    cost: float
    games: int


def works(school_class: Club, pupils: QuerySet[Player], *, whole_term: bool = False) -> list[Work]:
    """This week's stand until something later is set."""
    every = list(school_class.assignments.all())
    chosen = (a for a in every if whole_term or a.set_at > every[-1].set_at - _ONE_WEEKS_WORK)
    return [Work(assignment, _done(assignment, every, pupils)) for assignment in chosen]


def _done(
    assignment: Assignment, every: list[Assignment], pupils: QuerySet[Player]
) -> Counter[int]:
    solved = Attempt.objects.filter(player__in=pupils, game=assignment.game, is_solved=True)
    if assignment.puzzles:
        solved = solved.filter(kind=Kind.PUZZLE, solved_at__gte=assignment.set_at)
        later = assignment.set_at + _ONE_WEEKS_WORK
        for other in every:
            if other.puzzles and other.game == assignment.game and other.set_at >= later:
                solved = solved.filter(solved_at__lt=other.set_at)
                break
    else:
        solved = solved.filter(kind=Kind.LESSON, key=assignment.lesson)
    return Counter(dict(solved.values_list("player").annotate(Count("pk")).order_by()))


def lines(pupils: list[Player], set_work: list[Work]) -> list[Line]:
    return [
        Line(
            pupil,
            [(work.assignment, work.done[pupil.pk]) for work in set_work],
            [Progress(pupil.pk, game) for game in coached_games()],
        )
        for pupil in pupils
    ]


def costliest_ideas(school_class: Club) -> list[CostlyIdea]:
    """For each game, in the class's latest games that have a review."""
    found = []
    for game in coached_games():
        seats = Seat.objects.filter(
            player__school_class=school_class, match__game=game.slug, match__review__isnull=False
        ).exclude(match__origin=policies.LOCAL)
        latest = seats.select_related("match__review").order_by("-match")[:_RECENT_GAMES]
        sides = [Side(s.match.review, s.number) for s in latest if s.match.review.is_done]
        costs: dict[str, float] = defaultdict(float)
        for side in sides:
            for idea, cost in costs_by_idea(side.mistakes).items():
                costs[idea] += cost
        if costs:
            slug = max(costs, key=costs.__getitem__)
            fault = str(coach_of(game).ideas[slug].fault)
            found.append(CostlyIdea(game, slug, fault, costs[slug] / len(sides), len(sides)))
    return found
