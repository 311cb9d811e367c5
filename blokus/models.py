from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from gameportal.models import Match, Move, Position


class BlokusMatch(Match, Position):
    class Meta:
        verbose_name = _("Blokus Duo match")
        verbose_name_plural = _("Blokus Duo matches")


class BlokusMove(Move):
    match = models.ForeignKey(BlokusMatch, models.CASCADE, related_name="moves", db_index=False)


class Review(models.Model):
    """The engine's opinion of each position of a finished match."""

    match = models.OneToOneField(BlokusMatch, models.CASCADE)
    requested_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # For each position so far: [its value for violet from -1 to 1, the best move or ""].
    opinions = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.match)

    @property
    def is_done(self) -> bool:
        return len(self.opinions) > self.match.ply

    @property
    def progress(self) -> int:
        return len(self.opinions)


class Evaluation(models.Model):
    """The engine's answer about a position, or about one move in it, for whoever asks next."""

    key = models.CharField(max_length=32, primary_key=True)
    # For each move, the best first: [chance, value, margin or None, the line that it begins].
    verdicts = models.JSONField(default=list)
    # How many searches it has had, each deeper than the last.
    depth = models.PositiveSmallIntegerField(default=0)
    is_final = models.BooleanField(default=False)
    updated_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return self.key
