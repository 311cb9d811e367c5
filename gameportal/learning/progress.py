"""How one player is getting on at one game, and what they should do next."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext as _

from gameportal.core.rating import Skill
from gameportal.games import Game
from gameportal.learning import attempts, ladder
from gameportal.learning.attempts import Topic
from gameportal.learning.coaches import coach_of
from gameportal.learning.models import Kind, Review
from gameportal.learning.reviews import Side, costs_by_idea
from gameportal.matches import policies
from gameportal.models import Seat

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# The games that the page looks back on, and those that it calls recent.
_GAMES, _RECENT = 30, 5
_COSTLIEST = 3
_DRILLS_AFTER_A_GAME = 3


class Weakness(NamedTuple):
    topic: Topic
    fault: "StrOrPromise"
    # In a game, lately, and in as many games before those.
    cost: float
    earlier: float | None

    @property
    def trend(self) -> int:
        return 0 if self.earlier is None else round(self.cost) - round(self.earlier)


class NextStep(NamedTuple):
    """With no address, it is a new ladder game."""

    text: str
    url: str = ""


@dataclass
class Progress:
    player_id: int | None
    game: Game[Any]

    @cached_property
    def skills(self) -> list[Skill]:
        """A newcomer's first."""
        return list(ladder.ratings(self.player_id, self.game).values())

    @property
    def ladder_games(self) -> int:
        return len(self.skills) - 1

    @property
    def skill(self) -> Skill:
        return self.skills[-1]

    @property
    def strength(self) -> float:
        return coach_of(self.game).ladder.strength_for(self.skill.value)

    @cached_property
    def topics(self) -> dict[str, Topic]:
        return attempts.topics(self.player_id, self.game)

    @property
    def learned(self) -> int:
        return sum(topic.is_learned for topic in self.topics.values())

    @cached_property
    def reviewed(self) -> list[tuple[Review, Side]]:
        """Their latest games that have a review, the oldest first."""
        seats = Seat.objects.filter(
            player=self.player_id or 0, match__game=self.game.slug, match__review__isnull=False
        ).exclude(match__origin=policies.LOCAL)
        latest = seats.select_related("match__review").order_by("-match")[:_GAMES]
        found = [(seat.match.review, seat.number) for seat in reversed(latest)]
        sides = [(review, Side(review, number)) for review, number in found if review.is_done]
        return [(review, side) for review, side in sides if side.actions]

    @property
    def losses(self) -> list[float]:
        return [side.loss for _review, side in self.reviewed]

    @cached_property
    def weaknesses(self) -> list[Weakness]:
        costs = [costs_by_idea(side.mistakes) for _review, side in self.reviewed]
        span = min(_RECENT, len(costs) // 2) if len(costs) >= 4 else len(costs)
        recent, earlier = costs[len(costs) - span :], costs[-2 * span : len(costs) - span]

        def mean(games: list[dict[str, float]], idea: str) -> float:
            return fmean(game.get(idea, 0) for game in games)

        found = [
            Weakness(
                self.topics[slug],
                idea.fault,
                mean(recent, slug),
                mean(earlier, slug) if earlier else None,
            )
            for slug, idea in coach_of(self.game).ideas.items()
            if any(slug in game for game in recent)
        ]
        return sorted(found, key=lambda weakness: -weakness.cost)[:_COSTLIEST]

    @cached_property
    def next_step(self) -> NextStep:
        if seat := ladder.running(self.player_id, self.game).first():
            return NextStep(_("Go on with your game"), seat.match.seat_url(seat.number))
        basics = list(self.topics.values())[: coach_of(self.game).basics]
        new = [topic for topic in basics if not topic.is_learned]
        if new and not (self.ladder_games or self.reviewed):
            return self._lesson(new[0])
        review, side = self.reviewed[-1] if self.reviewed else (None, None)
        if review and side and (topic := self.topics.get(side.habit)):
            if not topic.is_learned:
                return self._lesson(topic)
            since = attempts.of(self.player_id, self.game, Kind.DRILL).filter(
                key__in=attempts.drills_of(self.game, topic.slug),
                tried_at__gt=review.match.dated_at,
                is_solved=True,
            )
            if topic.drills and since.count() < _DRILLS_AFTER_A_GAME:
                return NextStep(_("Drills: %(title)s") % {"title": topic.title}, topic.url)
        return NextStep(_("Play at my level"))

    def _lesson(self, topic: Topic) -> NextStep:
        return NextStep(_("Lesson: %(title)s") % {"title": topic.title}, topic.url)
