"""Asking for a review, and what a finished one says of each side."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import Http404

from accounts.models import Player
from gameportal.core.coaching import Judgement
from gameportal.core.refusals import TooManyError
from gameportal.core.rules import SEATS
from gameportal.core.text import Text
from gameportal.games import Game
from gameportal.jobs.models import Job
from gameportal.learning.coaches import coach_of
from gameportal.learning.jobs import review_next_action
from gameportal.learning.models import Review
from gameportal.matches import fair_play
from gameportal.matches.table import Table
from gameportal.models import Match

_MOST_MOMENTS = 3
_JOBS = Job.objects.filter(name=review_next_action.name)


class Moment(NamedTuple):
    # The action's number, from 1.
    ply: int
    judgement: Judgement


class Side:
    """One seat's part of a finished review."""

    def __init__(self, review: Review, seat: int) -> None:
        self.seat, self._coach = seat, coach_of(review.match.kind)
        every = (Moment(*each) for each in enumerate(review.judgements, 1))
        self.actions = [moment for moment in every if moment.judgement.seat == seat]
        self.mistakes = [
            each for each in self.actions if each.judgement.cost >= self._coach.mistake
        ]

    @property
    def moments(self) -> list[Moment]:
        """The costliest first."""
        return sorted(self.mistakes, key=lambda moment: -moment.judgement.cost)[:_MOST_MOMENTS]

    @property
    def best(self) -> Moment | None:
        """The sound action that most outdid the others that came to mind."""
        sound = [each for each in self.actions if each not in self.mistakes]
        # An opening move is seldom hard to find.
        sound = [each for each in sound if each.ply > len(SEATS)] or sound
        return max(sound, key=lambda moment: moment.judgement.merit, default=None)

    @property
    def habit(self) -> str:
        """The idea that cost most, among those of the moments if they have any."""
        costs = costs_by_idea(self.moments) or costs_by_idea(self.mistakes)
        return max(costs, key=costs.__getitem__, default="")

    @property
    def loss(self) -> float:
        return fmean([moment.judgement.cost for moment in self.actions] or [0])


def costs_by_idea(mistakes: Iterable[Moment]) -> dict[str, float]:
    costs: dict[str, float] = defaultdict(float)
    for _ply, judgement in mistakes:
        if judgement.fault.idea:
            costs[judgement.fault.idea] += judgement.cost
    return costs


def finished_table(game: Game[Any], code: str) -> Table:
    if (table := Table.read(code)).game is not game:
        raise Http404
    fair_play.require_over(table.match)
    return table


@transaction.atomic
def request(table: Table, player: Player) -> None:
    if Review.objects.filter(match=table.match.pk).exists():
        return
    _check(table, player.pk)
    if not has_room(player.pk):
        raise TooManyError("too_many_reviews", Text("Wait for your other reviews to finish."))
    begin(table.match, player.pk)


def has_room(player_id: int) -> bool:
    return _JOBS.filter(player=player_id).count() < settings.LIMITS.waiting_reviews


def begin(match: Match, player_id: int | None) -> None:
    Review.objects.get_or_create(match_id=match.pk, defaults={"requested_by_id": player_id})
    review_next_action.add(match.pk, player_id=player_id, key=match.code)


def stored(table: Table, player_id: int | None) -> Review | None:
    """Raises RunningError: a stored answer helps as much as a new one."""
    review = Review.objects.select_related("match").filter(match=table.match.pk).first()
    if review and review.is_done:
        _check(table, player_id)
    elif review and not _JOBS.filter(key=table.match.code).exists():
        # Its job was given up, or it is from before version 1.2 and is to be made again.
        begin(table.match, review.requested_by_id)
    return review


def _check(table: Table, player_id: int | None) -> None:
    for state in table.history():
        fair_play.check(table.game, state, fair_play.Asker(player_id, table.match.ended_at))
