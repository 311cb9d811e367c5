from django.db import models


class Heartbeat(models.Model):
    """The latest is the last moment at which people could reach the site. Usually there is one."""

    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.beat_at)


class Gap(models.Model):
    """Time that no clock is charged for. It ends before it began if the system's was set back."""

    began = models.DateTimeField(unique=True)
    ended = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.began} to {self.ended}"
