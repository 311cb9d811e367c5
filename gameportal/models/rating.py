from django.db import models

from accounts.models import Player
from gameportal.core.rating import Skill


class Rating(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=32)
    value = models.FloatField(default=Skill().value)
    uncertainty = models.FloatField(default=Skill().uncertainty)
    provisional = models.BooleanField(default=True)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    # How many different people it was earned against, and when it last moved.
    opponents = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="rating_once")]
        indexes = [models.Index(fields=["game", "provisional", "-value"], name="leaderboard")]

    def __str__(self) -> str:
        return f"{self.value:.0f}{'?' if self.provisional else ''}"

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses
