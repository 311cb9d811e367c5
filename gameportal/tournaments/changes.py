"""Locks are taken in one order: a club, a tournament, its matches, then pairings and entrants."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from accounts.players import Viewer
from gameportal.core.refusals import ConflictError, NotFoundError, TooManyError
from gameportal.core.text import Text
from gameportal.jobs import queue
from gameportal.live.topics import announce
from gameportal.tournaments.models import Stage, Tournament

LISTED = "tournaments"


def topic(tournament_id: int) -> str:
    return f"tournament.{tournament_id}"


def topic_of_club(club_id: int) -> str:
    """It has a new tournament."""
    return f"club.{club_id}"


def find(code: str, among: QuerySet[Tournament] | None = None) -> Tournament:
    if found := (Tournament.objects if among is None else among).filter(code=code).first():
        return found
    raise _no_tournament()


def require_open(code: str, viewer: Viewer) -> None:
    """One that is not for them is refused as if it did not exist."""
    named = Tournament.objects.filter(code=code)
    if named.exclude(pk__in=named.open_to(viewer)).exists():
        raise _no_tournament()


def _no_tournament() -> NotFoundError:
    return NotFoundError("no_tournament", Text("There is no tournament with that code."))


def create(organiser: Player, **columns: Any) -> Tournament:
    most = settings.LIMITS.open_tournaments
    if organiser.organised.exclude(stage=Stage.OVER).count() >= most:
        text = Text("You have %(count)d unfinished tournaments. Finish one first.", count=most)
        raise TooManyError("too_many_tournaments", text)
    tournament = organiser.organised.create(**columns)
    announce(*[LISTED] * tournament.is_public)
    if tournament.club_id:
        announce(topic_of_club(tournament.club_id))
    return tournament


@contextmanager
def changing_tournament(code: str, *, wakes: bool = True) -> Iterator[Tournament]:
    with transaction.atomic():
        tournament = find(code, Tournament.objects.select_for_update(no_key=True))
        was_public = tournament.is_public
        yield tournament
        tournament.save()
        # Whatever happened may have brought the player for whom a round was waiting.
        if tournament.gives_up_at and wakes:
            queue.named("tournaments.advance").add(code)
        if not tournament.has_more_to_set:
            announce(topic(tournament.pk), *[LISTED] * was_public)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.stage == Stage.OVER:
        raise ConflictError("tournament_over", Text("This tournament is over."))
