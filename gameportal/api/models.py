from typing import Any, Self

from django.db import models
from django.db.models import Q

from accounts.models import Player
from gameportal.games import GAMES, Game


class BotQuerySet(models.QuerySet["Bot"]):
    def may_play(self) -> Self:
        has_good_owner = Q(owner=None) | Q(owner__user__is_active=True)
        return self.filter(has_good_owner, player__user__is_active=True).exclude(token_hash="")


class Bot(models.Model):
    """An account with no password, which a program plays through the API."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="bot")
    # None for one that the site's operator made.
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="bots")
    token_hash = models.CharField(max_length=64, db_index=True, blank=True)
    # It reopens if its owner's ban is lifted.
    is_closed_with_owner = models.BooleanField(db_default=False, default=False)
    # The slugs of the games that the lobby offers it for. None for all.
    plays = models.JSONField(null=True)

    objects = BotQuerySet.as_manager()

    def __str__(self) -> str:
        return self.player.name

    @property
    def games(self) -> list[Game[Any]]:
        return [game for slug, game in GAMES.items() if self.plays is None or slug in self.plays]
