"""Quick pairing. Accounts meet accounts in rated matches, and guests meet guests."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from gameportal.core.clock import TimeControl
from gameportal.games import GAMES, Game
from gameportal.matches.opening import Terms, check_may_start, set_table
from gameportal.models import Rating, Seek

OFFER_COMPUTER_AFTER = timedelta(seconds=15)
_GONE_AFTER = timedelta(seconds=5)
_FIRST_RANGE, _RANGE_PER_SECOND = 150, 50


@transaction.atomic
def seek(player: Player, game: Game[Any], clock: TimeControl | None) -> None:
    """A second click while a first is being paired must not lose that match."""
    check_may_start(player)
    rating = Rating.objects.filter(player=player, game=game.slug).first() or Rating()
    wish = {
        "game": game.slug,
        "clock": str(clock or ""),
        "rated": player.user_id is not None,
        "rating": rating.value,
    }
    own, created = Seek.objects.select_for_update().get_or_create(player=player, defaults=wish)
    now = timezone.now()
    if not created and not (own.seat_id and own.seen_at > now - _GONE_AFTER):
        Seek.objects.filter(pk=own.pk).update(**wish, created_at=now, seen_at=now, seat=None)


def poll(player_id: int | None) -> Seek | None:
    """The player's seek, which has a seat once it is paired. None if they have no seek."""
    own, now = Seek.objects.filter(player_id=player_id or 0), timezone.now()
    if not own.update(seen_at=now) or not (seek := own.first()):
        return None
    if seek.seat_id is None and (partner := _nearest(seek, now)):
        _pair(seek, partner)
    return own.select_related("seat__match").first()


def withdraw(player_id: int | None) -> None:
    Seek.objects.filter(player_id=player_id or 0).delete()


def _nearest(seek: Seek, now: datetime) -> Seek | None:
    def reach(waiting: Seek) -> float:
        return _FIRST_RANGE + _RANGE_PER_SECOND * (now - waiting.created_at).total_seconds()

    pool = Seek.objects.filter(
        game=seek.game, clock=seek.clock, rated=seek.rated, seat=None, seen_at__gt=now - _GONE_AFTER
    ).exclude(pk=seek.pk)
    willing = [s for s in pool if abs(s.rating - seek.rating) <= min(reach(s), reach(seek))]
    return min(willing, key=lambda s: (abs(s.rating - seek.rating), s.created_at), default=None)


@transaction.atomic
def _pair(seek: Seek, partner: Seek) -> None:
    """Does nothing if either was paired, withdrawn or changed meanwhile."""
    both = Seek.objects.filter(pk__in=(seek.pk, partner.pk), game=seek.game, clock=seek.clock)
    seeks = list(both.filter(seat=None).select_for_update().order_by("pk"))
    if len(seeks) < 2:
        return
    if secrets.randbits(1):
        seeks.reverse()
    terms = Terms(TimeControl.parse(seek.clock) if seek.clock else None)
    table = set_table(GAMES[seek.game], (seeks[0].player, seeks[1].player), terms)
    for paired, seat in zip(seeks, table.seats, strict=True):
        Seek.objects.filter(pk=paired.pk).update(seat=seat)
