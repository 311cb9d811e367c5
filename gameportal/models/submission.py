from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent, so that sending it again does nothing: see `web/once.py`."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Empty until there is one.
    encrypted_answer = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
