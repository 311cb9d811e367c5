"""One request at an exercise. The address holds the actions so far, so nothing need be stored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode

from gameportal.coach import Course, Exercise, Standing
from gameportal.core.coaching import Judgement
from gameportal.display import board_page
from gameportal.games import Game
from gameportal.learning import opinions
from gameportal.learning.coaches import coach_of

_MOST_ACTIONS = 24


class Sitting:
    """A POST has `action`, or `help` as `idea` or `move`. An empty one asks for a verdict again."""

    def __init__(
        self,
        request: HttpRequest,
        game: Game[Any],
        exercise: Exercise,
        *,
        known: Judgement | None = None,
    ) -> None:
        self._request, self._game, self._known = request, game, known
        self.exercise = exercise
        self.actions = request.GET.getlist("move")[:_MOST_ACTIONS]
        self.actions += request.POST.getlist("action")[:1]
        self.course: Course = exercise.play(self.actions, self._judge)
        self.help = request.POST.get("help") if self.course.standing != Standing.SOLVED else None
        self.answer = ""
        if self.help:
            self._give_help()

    @property
    def is_untouched(self) -> bool:
        return not (self.actions or self.help)

    @property
    def verdict(self) -> Standing | None:
        """If this request has just brought one."""
        is_final = self.course.standing in (Standing.FAILED, Standing.SOLVED)
        return self.course.standing if is_final and self._request.method == "POST" else None

    def give_hint(self) -> None:
        if point := self.exercise.hint():
            remark = coach_of(self._game).describe_hint(point)
            self.course = replace(self.course, remark=remark, marks=point.marks)

    def show(self, template: str | list[str], context: dict[str, Any]) -> HttpResponse:
        course, seat = self.course, self.exercise.seat
        view, is_open = self._game.rules.view(course.state, seat), course.standing == Standing.OPEN
        context = {
            "exercise": self.exercise,
            "course": course,
            "offers_idea": self.exercise.hint() and not self.help,
            "is_answered": bool(self.answer),
            "here": self._address(self.actions),
            "place": self._address(course.sound),
            "start": self._address([]),
            **board_page.board(
                self._game, view, seat, may_act=is_open, hint=self.answer, marks=course.marks
            ),
            **context,
        }
        return board_page.show(self._request, template, context)

    def _give_help(self) -> None:
        self.actions = list(self.course.sound)
        self.course = self.exercise.play(self.actions, self._judge)
        self.give_hint()
        if self.help == "move":
            self.answer = self.exercise.answer(self.course)
            rules, seat = self._game.rules, self.exercise.seat
            view, action = rules.view(self.course.state, seat), rules.parse(self.answer)
            self.course = replace(self.course, remark=coach_of(self._game).advise(view, action))

    def _judge(self, state: Any, action: str, better: str) -> Judgement | None:
        if self._known and self._known.played == action:
            return self._known
        return opinions.ask(self._request, self._game, state, action, better)

    def _address(self, actions: Sequence[str]) -> str:
        query = urlencode({"step": self._request.GET.getlist("step"), "move": actions}, doseq=True)
        return f"{self._request.path}?{query}".rstrip("?")
