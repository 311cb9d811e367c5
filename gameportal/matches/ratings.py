"""Ratings change in the transaction that ends the match, so they change exactly once."""

from collections import Counter
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Sum
from django.utils import timezone

from gameportal.core.rating import (
    PROVISIONAL_MATCHES,
    SEVERAL_OPPONENTS,
    Skill,
    after_match,
    within_allowance,
)
from gameportal.matches.table import Table
from gameportal.models import Rating, Seat

_TRADE_WINDOW = timedelta(days=180)
ACTIVE_WITHIN = timedelta(days=30)


def rate(table: Table) -> None:
    match, now, locked = table.match, timezone.now(), Rating.objects.select_for_update()
    players = [seat.player_id or 0 for seat in table.seats]
    # In one order, so that two matches between the same people cannot deadlock.
    by_player = {p: locked.get_or_create(player_id=p, game=match.game)[0] for p in sorted(players)}
    ratings = [by_player[player] for player in players]
    earlier = [
        rated_against(rival).filter(player=player, match__game=match.game)
        for player, rival in (players, players[::-1])
    ]
    have_met = earlier[0].exists()
    lately = (seats.filter(match__ended_at__gt=now - _TRADE_WINDOW) for seats in earlier)
    gained = [
        have_met and seats.aggregate(sum=Sum("rating_change", default=0))["sum"] for seats in lately
    ]
    before = [Skill(rating.value, rating.uncertainty) for rating in ratings]
    skills = within_allowance(
        before, after_match(before, match.winner, table.game.first_move), gained
    )
    for seat, rating, skill in zip(table.seats, ratings, skills, strict=True):
        seat.rating, seat.provisional = round(rating.value), rating.provisional
        seat.rating_change = round(skill.value) - seat.rating
        rating.value, rating.uncertainty = skill
        rating.wins += match.winner == seat.number
        rating.losses += match.winner == 1 - seat.number
        rating.draws += match.winner is None
        rating.opponents += not have_met
        rating.played_at = now
        if rating.matches >= PROVISIONAL_MATCHES and rating.opponents >= SEVERAL_OPPONENTS:
            rating.provisional = False
        rating.save()


def rated_against(player_id: int) -> QuerySet[Seat]:
    """The other seat of each of the player's rated matches."""
    own = Seat.objects.filter(
        match=OuterRef("match"), number=1 - OuterRef("number"), player=player_id
    )
    matches = Seat.objects.filter(player=player_id).values("match")
    return Seat.objects.filter(Exists(own), match__in=matches, rating_change__isnull=False)


def leaders(game: str, *, bots: bool = False) -> QuerySet[Rating]:
    return Rating.objects.filter(
        game=game,
        player__is_bot=bots,
        player__user__is_active=True,
        # A site may have only two bots.
        opponents__gte=1 if bots else SEVERAL_OPPONENTS,
        played_at__gt=timezone.now() - ACTIVE_WITHIN,
    ).order_by("provisional", "-value")


def losses_to(player_id: int) -> QuerySet[Seat]:
    return rated_against(player_id).filter(rating_change__lt=0)


@transaction.atomic
def refund(seats: QuerySet[Seat]) -> Counter[tuple[int, str]]:
    """Returns the points by player and game. A loss is stored as free, and never refunded twice."""
    losses = seats.filter(rating_change__lt=0, player__isnull=False)
    owed: Counter[tuple[int, str]] = Counter()
    for player, game, change in losses.values_list("player", "match__game", "rating_change"):
        owed[player or 0, game] -= change or 0
    Seat.objects.filter(pk__in=losses.values("pk")).update(rating_change=0)
    for (player, game), points in sorted(owed.items()):
        Rating.objects.filter(player=player, game=game).update(value=F("value") + points)
    return owed
