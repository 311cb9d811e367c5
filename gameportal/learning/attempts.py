"""What a player has tried and solved, and so what comes next."""

from collections.abc import Mapping
from datetime import date, timedelta
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from gameportal.coach import Exercise
from gameportal.games import Game
from gameportal.learning.coaches import coach_of
from gameportal.learning.models import Attempt, Kind, SolvingDay

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# A player's level climbs by one step for a clean solution and falls by two for a slip, and so
# settles where they solve two in three.
_FIRST_LEVEL, _STEP, _LOWEST, _HIGHEST = 3.0, 0.4, 2.0, 8.0
_DAILY_LEVELS = range(4, 7)


class Topic(NamedTuple):
    """A lesson with its drills, and how far a player has got."""

    game: str
    slug: str
    title: "StrOrPromise"
    is_learned: bool
    drills: int
    drills_solved: int

    @property
    def url(self) -> str:
        """Where to work on it."""
        route = "next-drill" if self.is_learned and self.drills else "lesson"
        return reverse(route, args=[self.game, self.slug])


def of(player_id: int | None, game: Game[Any], kind: Kind) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player_id or 0, game=game.slug, kind=kind)


@transaction.atomic
def record(player_id: int, game: Game[Any], kind: Kind, key: str, outcome: str) -> None:
    """`outcome` is solved, failed, shown or skipped."""
    rows, today = Attempt.objects.select_for_update(), timezone.localdate()
    attempt, _ = rows.get_or_create(player_id=player_id, game=game.slug, kind=kind, key=key)
    attempt.is_skipped = outcome == "skipped"
    attempt.slipped |= outcome in ("failed", "shown") and not attempt.is_solved
    if outcome == "shown":
        attempt.shown_on = today
    if outcome == "solved" and not was_shown_today(attempt):
        attempt.is_solved, attempt.solved_at = True, attempt.solved_at or timezone.now()
        if kind == Kind.PUZZLE:
            SolvingDay.objects.get_or_create(player_id=player_id, day=today)
    attempt.save()


def was_shown_today(attempt: Attempt | None) -> bool:
    return bool(attempt and attempt.shown_on and attempt.shown_on >= timezone.localdate())


def topics(player_id: int | None, game: Game[Any]) -> dict[str, Topic]:
    coach, found = coach_of(game), {}
    learned, solved = (
        set(of(player_id, game, kind).filter(is_solved=True).values_list("key", flat=True))
        for kind in (Kind.LESSON, Kind.DRILL)
    )
    for slug, lesson in coach.lessons.items():
        drills = drills_of(game, slug).keys()
        found[slug] = Topic(
            game.slug, slug, lesson.title, slug in learned, len(drills), len(drills & solved)
        )
    return found


def drills_of(game: Game[Any], idea: str) -> dict[str, Exercise]:
    return {str(n): drill for n, drill in enumerate(coach_of(game).drills, 1) if drill.idea == idea}


def next_drill(player_id: int | None, game: Game[Any], idea: str) -> str:
    """The easiest that is new to them. After those come the unsolved, the oldest first."""
    drills = drills_of(game, idea)
    tried = list(of(player_id, game, Kind.DRILL).filter(key__in=drills).order_by("tried_at"))
    taught = [step.exercise for step in coach_of(game).lessons[idea].steps]
    seen = {attempt.key for attempt in tried}
    if waiting := _unfinished(tried):
        return waiting
    if new := [key for key in drills if key not in seen]:
        return min(new, key=lambda key: (drills[key] in taught, drills[key].level))
    return min(tried, key=lambda attempt: attempt.is_solved or was_shown_today(attempt)).key


def next_puzzle(player_id: int | None, game: Game[Any]) -> str:
    """One from their own match, or at their level. It waits until they solve, skip or look."""
    coach, tried = coach_of(game), list(of(player_id, game, Kind.PUZZLE).order_by("tried_at", "pk"))
    puzzles = {str(number): puzzle for number, puzzle in enumerate(coach.puzzles, 1)}
    own: Mapping[str, Exercise] = coach.own_puzzles(player_id) if player_id else {}
    tried = [attempt for attempt in tried if attempt.key in puzzles or attempt.key in own]
    seen = {attempt.key: place for place, attempt in enumerate(tried, 1)}
    if waiting := _unfinished(tried) or next((key for key in own if key not in seen), None):
        return waiting
    level = _FIRST_LEVEL
    for attempt in tried:
        step = -2 * _STEP if attempt.slipped else _STEP * attempt.is_solved
        level = min(max(level + step, _LOWEST), _HIGHEST)
    keys = list(puzzles)
    Random(0).shuffle(keys)
    return min(keys, key=lambda key: (seen.get(key, 0), abs(puzzles[key].level - level)))


def _unfinished(tried: list[Attempt]) -> str | None:
    """`tried` has the latest last."""
    if tried and not ((last := tried[-1]).is_solved or last.is_skipped or last.shown_on):
        return last.key
    return None


def daily_puzzle(game: Game[Any], day: date) -> int:
    puzzles = coach_of(game).puzzles
    numbers = [number for number, puzzle in enumerate(puzzles, 1) if puzzle.level in _DAILY_LEVELS]
    return numbers[day.toordinal() % len(numbers)]


def streak(player_id: int | None) -> int:
    """Days in a row with a puzzle solved. Today does not break it until it is over."""
    days = set(SolvingDay.objects.filter(player=player_id or 0).values_list("day", flat=True))
    today, length = timezone.localdate(), 0
    last = today if today in days else today - timedelta(1)
    while last - timedelta(length) in days:
        length += 1
    return length


def puzzles_solved(player_id: int | None) -> int:
    return Attempt.objects.filter(player=player_id or 0, kind=Kind.PUZZLE, is_solved=True).count()
