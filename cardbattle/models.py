from django.db import models
from django.utils.translation import gettext_lazy as _

from gameportal.models import Match, Move, Position


class CardMatch(Match, Position):
    class Meta:
        verbose_name = _("BattleCard match")
        verbose_name_plural = _("BattleCard matches")


class CardMove(Move):
    match = models.ForeignKey(CardMatch, models.CASCADE, related_name="moves", db_index=False)
