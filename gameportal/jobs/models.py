from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player


class Job(models.Model):
    """One call that the worker has yet to finish."""

    name = models.CharField(max_length=64)
    arguments = models.JSONField(default=list)
    # A second job with the same name and key is not added.
    key = models.CharField(max_length=128, blank=True)
    # Whose share of the worker it uses.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="jobs")
    # Taking a job moves this ahead, so a dead worker's job comes due again.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name", "key"], condition=~Q(key=""), name="job_once")
        ]

    def __str__(self) -> str:
        return self.name


class Pulse(models.Model):
    """When something last happened, such as a sign of life from a worker."""

    name = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
