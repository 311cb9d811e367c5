from django.db import models
from django.utils.translation import gettext_lazy as _

from gameportal.models import Match, Move, Position


class CardMatch(Match, Position):
    class Meta:
        verbose_name = _("BattleCard match")
        verbose_name_plural = _("BattleCard matches")


class CardMove(Move):
    match = models.ForeignKey(CardMatch, models.CASCADE, related_name="moves", db_index=False)


class Review(models.Model):
    """The computer's opinion of each position of a finished match."""

    match = models.OneToOneField(CardMatch, models.CASCADE)
    # For each position so far: the first seat's chance of winning.
    chances = models.JSONField(default=list)
    # For each decision that clearly cost something: [actions before it, the better action, the
    # chance that it cost, the standard error of that].
    slips = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.match)

    @property
    def progress(self) -> int:
        return len(self.chances)

    @property
    def is_done(self) -> bool:
        return self.progress > self.match.ply
