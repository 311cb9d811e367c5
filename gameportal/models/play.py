"""The abstract halves of the two models that each game's app owns."""

from django.db import models
from django.utils import timezone


class Position(models.Model):
    """Inherit from `Match` and from this. Both fields may hold secrets."""

    setup = models.JSONField()
    # A snapshot. Folding the moves over the set-up gives the same.
    state = models.JSONField()

    class Meta:
        abstract = True


class Move(models.Model):
    """Inherit from this, and add a foreign key named `match`."""

    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)
    milliseconds_left = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="%(app_label)s_move_once")
        ]

    def __str__(self) -> str:
        # Not the action, which may name a hidden card.
        return str(self.number)
