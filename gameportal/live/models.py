from django.db import models
from django.utils import timezone


class News(models.Model):
    """A topic has changed. Rows are only added, so announcing takes no lock."""

    topic = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.topic


class Process(models.Model):
    """A web process. Once its time runs out, whoever was connected to it has left."""

    alive_until = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.pk)


class Presence(models.Model):
    """A seat or a player that has a socket in a process."""

    process = models.ForeignKey(Process, models.CASCADE, related_name="presences")
    kind = models.CharField(max_length=8)
    number = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["kind", "number"], name="presence_of")]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"
