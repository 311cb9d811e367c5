from django.db import models
from django.utils.translation import gettext_lazy as _

from gameportal.models import Match, Move, Position


class BlokusMatch(Match, Position):
    class Meta:
        verbose_name = _("Blokus Duo match")
        verbose_name_plural = _("Blokus Duo matches")


class BlokusMove(Move):
    match = models.ForeignKey(BlokusMatch, models.CASCADE, related_name="moves", db_index=False)


class Evaluation(models.Model):
    """The engine's answer about a position, for whoever asks next."""

    key = models.CharField(max_length=32, primary_key=True)
    # For each move, the best first: [chance, margin or None, the line that it begins].
    verdicts = models.JSONField(default=list)
    # How many searches it has had, each deeper than the last.
    depth = models.PositiveSmallIntegerField(default=0)
    is_final = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return self.key
