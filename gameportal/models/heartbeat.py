from django.db import models


class Heartbeat(models.Model):
    """One row: the last moment at which people could reach the site."""

    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.beat_at)
