"""Lessons, drills and puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import ensure_player, player_id
from gameportal.coach import Exercise, Standing
from gameportal.core.refusals import NotFoundError
from gameportal.core.text import Text
from gameportal.games import Game
from gameportal.learning import attempts
from gameportal.learning.coaches import coach_of
from gameportal.learning.models import Kind
from gameportal.learning.sitting import Sitting

Item = TypeVar("Item")

_NO_LESSON = Text("There is no such lesson.")
_NO_DRILL = Text("There is no such drill.")
_NO_PUZZLE = Text("There is no such puzzle.")


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, game: Game[Any], slug: str) -> HttpResponse:
    found, number = coach_of(game).lessons.get(slug), request.GET.get("step", "1")
    if not (found and (step := _numbered(found.steps, number))):
        raise NotFoundError("no_lesson", _NO_LESSON)
    sitting, is_last = Sitting(request, game, step.exercise), step is found.steps[-1]
    if sitting.is_untouched:
        sitting.give_hint()
        sitting.course = replace(
            sitting.course, remark=f"{step.text} {step.exercise.situation}".strip()
        )
    if sitting.verdict == Standing.SOLVED and is_last:
        attempts.record(ensure_player(request).pk, game, Kind.LESSON, slug, "solved")
    topics = attempts.topics(player_id(request), game)
    later = list(topics.values())[list(topics).index(slug) + 1 :]
    context = {
        "topic": topics[slug],
        "number": int(number),
        "steps": len(found.steps),
        "is_last": is_last,
        "next_topic": next((topic for topic in later if not topic.is_learned), None),
        "may_play": list(topics).index(slug) + 1 >= coach_of(game).basics,
        # The step has shown its idea already.
        "offers_idea": False,
    }
    return sitting.show("learning/lesson.html", context)


@require_safe
@never_cache
def next_drill(request: HttpRequest, game: Game[Any], slug: str) -> HttpResponse:
    if not attempts.drills_of(game, slug):
        raise NotFoundError("no_drill", _NO_DRILL)
    return redirect("drill", game, attempts.next_drill(player_id(request), game, slug))


@require_http_methods(["GET", "HEAD", "POST"])
def drill(request: HttpRequest, game: Game[Any], key: str) -> HttpResponse:
    if not (exercise := _numbered(coach_of(game).drills, key)):
        raise NotFoundError("no_drill", _NO_DRILL)
    if _skips(request, game, Kind.DRILL, key):
        return redirect("next-drill", game, exercise.idea)
    sitting, context = _recorded(request, game, Kind.DRILL, key, exercise)
    topic = attempts.topics(player_id(request), game)[exercise.idea]
    return sitting.show("learning/drill.html", context | {"topic": topic})


@require_safe
@never_cache
def next_puzzle(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    return redirect("puzzle", game, attempts.next_puzzle(player_id(request), game))


@require_safe
@never_cache
def daily_puzzle(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    return redirect("puzzle", game, attempts.daily_puzzle(game, timezone.localdate()))


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, game: Game[Any], key: str) -> HttpResponse:
    exercise = find_puzzle(game, key)
    if _skips(request, game, Kind.PUZZLE, key):
        return redirect("next-puzzle", game)
    sitting, context = _recorded(request, game, Kind.PUZZLE, key, exercise)
    context |= {
        "is_daily": key == str(attempts.daily_puzzle(game, timezone.localdate())),
        "solved": attempts.puzzles_solved(player_id(request)),
        "streak": attempts.streak(player_id(request)),
    }
    return sitting.show([f"{game.slug}/puzzle.html", "learning/puzzle.html"], context)


def find_puzzle(game: Game[Any], key: str) -> Exercise:
    coach = coach_of(game)
    if found := _numbered(coach.puzzles, key) or coach.own_puzzle(key):
        return found
    raise NotFoundError("no_puzzle", _NO_PUZZLE)


def _numbered(items: Sequence[Item], number: str) -> Item | None:
    """One way to write each number, since it is also the key of a player's result."""
    return {str(place): item for place, item in enumerate(items, 1)}.get(number)


def _skips(request: HttpRequest, game: Game[Any], kind: Kind, key: str) -> bool:
    if "skip" in request.POST:
        attempts.record(ensure_player(request).pk, game, kind, key, "skipped")
    return "skip" in request.POST


def _recorded(
    request: HttpRequest, game: Game[Any], kind: Kind, key: str, exercise: Exercise
) -> tuple[Sitting, dict[str, Any]]:
    sitting = Sitting(request, game, exercise)
    if outcome := "shown" if sitting.answer else sitting.verdict:
        attempts.record(ensure_player(request).pk, game, kind, key, outcome)
    attempt = attempts.of(player_id(request), game, kind).filter(key=key).first()
    return sitting, {"key": key, "was_shown": attempts.was_shown_today(attempt)}
