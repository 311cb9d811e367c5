from django.db import models

from accounts.models import Player
from blokus.models import BlokusMatch
from gameportal.models.match import new_code


class MissedWin(models.Model):
    """A puzzle from a player's own match."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    player = models.ForeignKey(Player, models.CASCADE, related_name="missed_wins")
    match = models.ForeignKey(BlokusMatch, models.CASCADE, related_name="+")
    # The number of moves before the position.
    ply = models.PositiveSmallIntegerField()
    # The fields of a `Puzzle`.
    puzzle = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "ply"], name="missed_once")]

    def __str__(self) -> str:
        return self.code
