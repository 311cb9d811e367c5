"""Locks are taken in one order: the tournament, then its matches, then pairings and entrants."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from gameportal.core.refusals import ConflictError, NotFoundError
from gameportal.core.text import Text
from gameportal.live.topics import announce
from gameportal.tournaments.models import Stage, Tournament

LISTED = "tournaments"


def topic(tournament_id: int) -> str:
    return f"tournament.{tournament_id}"


def find(code: str, among: QuerySet[Tournament] | None = None) -> Tournament:
    if found := (Tournament.objects if among is None else among).filter(code=code).first():
        return found
    raise NotFoundError("no_tournament", Text("There is no tournament with that code."))


@contextmanager
def changing_tournament(code: str) -> Iterator[Tournament]:
    with transaction.atomic():
        tournament = find(code, Tournament.objects.select_for_update(no_key=True))
        was_public = tournament.is_public
        yield tournament
        tournament.save()
        announce(topic(tournament.pk), *[LISTED] * was_public)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.stage == Stage.OVER:
        raise ConflictError("tournament_over", Text("This tournament is over."))
