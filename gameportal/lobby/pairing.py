"""Quick pairing. A seek is a listed match that also looks for another like it."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from gameportal.core.clock import TimeControl
from gameportal.core.rating import Skill
from gameportal.core.refusals import ConflictError
from gameportal.core.text import UserError
from gameportal.games import Game
from gameportal.matches import hosts, opening
from gameportal.matches.changes import changing
from gameportal.matches.endings import finish
from gameportal.matches.table import find
from gameportal.models import Match, Seat, Status

SEEK = "seek"
_FIRST_RANGE, _RANGE_PER_SECOND = 150, 50
_LOOKED_AT = 200


def seeks_of(player_id: int) -> QuerySet[Match]:
    return Match.objects.waiting().filter(creator=player_id, origin=SEEK)


def _seeks_like(player_id: int, clock: str) -> QuerySet[Match]:
    """A seek of days may stand for a week, so it is apart from one for a game now."""
    is_by_days = Q(clock__endswith="d")
    return seeks_of(player_id).filter(is_by_days if clock.endswith("d") else ~is_by_days)


def seeks_for_now(player_id: int) -> QuerySet[Match]:
    return _seeks_like(player_id, "")


def on_offer() -> list[Match]:
    """The listed matches whose hosts are there, oldest first."""
    listed = Match.objects.waiting().filter(listed=True).select_related("creator").order_by("-pk")
    seats = Prefetch("seats", Seat.objects.order_by("number"))
    return list(filter(hosts.is_on_offer, listed.prefetch_related(seats)[:_LOOKED_AT]))[::-1]


@transaction.atomic
def seek(player: Player, game: Game[Any], clock: TimeControl | None) -> Match:
    """A player has one seek of each kind. A second press keeps it, and another wish replaces it."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    same = seeks_of(player.pk).filter(game=game.slug, clock=str(clock or "")).first()
    if same and hosts.is_on_offer(same):
        return same
    _withdraw(_seeks_like(player.pk, str(clock or "")))
    terms = opening.Terms(clock, listed=True, origin=SEEK)
    return opening.create(game, player, secrets.randbits(1), None, terms).match


def seek_as_member(account: Player) -> None:
    """For seeks that they made as a guest. The later of two of a kind stands."""
    for own in seeks_of(account.pk).order_by("pk"):
        _withdraw(_seeks_like(account.pk, own.clock).filter(pk__lt=own.pk))
        opening.sit_as_member(own.code, account)


def _withdraw(seeks: QuerySet[Match]) -> None:
    for code in seeks.order_by("pk").values_list("code", flat=True):
        cancel(code)


def cancel(code: str) -> None:
    with changing(code) as table:
        if table.match.status == Status.WAITING:
            finish(table, "cancelled")


def pair(own: Match) -> Match | None:
    """Seats the seeker at the nearest match that will have them. Returns that."""
    offered = on_offer()
    if not (found := [match for match in offered if match.pk == own.pk]):
        return None
    (own,) = found
    willing = [other for other in offered if is_alike(own, other) and _are_in_range(own, other)]
    for other in sorted(willing, key=lambda other: (not other.rated, _gap(own, other))):
        try:
            return _merge(own, other)
        except UserError:
            if find(own.code).status != Status.WAITING:
                return None
    return None


def is_alike(own: Match, other: Match) -> bool:
    """Whoever seeks wants a person."""
    is_rival = other.creator != own.creator and not (other.creator and other.creator.is_bot)
    return (own.game, own.clock) == (other.game, other.clock) and is_rival


@transaction.atomic
def _merge(own: Match, other: Match) -> Match:
    locked = {m.pk: find(m.code, lock=True) for m in sorted((own, other), key=lambda m: m.pk)}
    if locked[own.pk].status != Status.WAITING or own.creator is None:
        raise ConflictError("closed", opening.NO_LONGER_OPEN)
    cancel(own.code)
    opening.join(other.code, own.creator)
    return find(other.code)


def _gap(own: Match, other: Match) -> float:
    first, second = (
        next((s.rating for s in match.seats.all() if s.rating), Skill().value)
        for match in (own, other)
    )
    return abs(first - second)


def _are_in_range(own: Match, other: Match) -> bool:
    """Ratings matter only if they will be at stake."""
    both_waited: timedelta = timezone.now() - max(own.created_at, other.created_at)
    reach = _FIRST_RANGE + _RANGE_PER_SECOND * both_waited.total_seconds()
    return not (own.rated and other.rated) or _gap(own, other) <= reach
