from django.db import models
from django.utils import timezone

from accounts.models import Player
from gameportal.models.seat import Seat


class Seek(models.Model):
    """A player waiting to be paired."""

    player = models.OneToOneField(Player, models.CASCADE)
    game = models.CharField(max_length=32)
    clock = models.CharField(max_length=16, blank=True)
    rated = models.BooleanField()
    rating = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)
    # The waiting page keeps this fresh.
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.game} {self.clock}"
