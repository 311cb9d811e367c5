import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from gameportal.models import Match


class Kind(models.TextChoices):
    CHALLENGE = "challenge"
    DECLINED = "declined"
    EXPIRED = "expired"
    BEGAN = "began"
    TURN = "turn"
    HURRY = "hurry"
    RESULT = "result"
    REMATCH = "rematch"
    OTHER = "other"


class Notice(models.Model):
    """Deleted once it has been seen or put aside. A match's next notice replaces its last."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=16, choices=Kind)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    # Of a notice about no match: a sentence's catalogue key, what fills its gaps, and a link.
    sentence = models.TextField(blank=True)
    gaps = models.JSONField(default=dict)
    url = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    is_mailed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "match"], condition=Q(match__isnull=False), name="notice_once"
            )
        ]

    def __str__(self) -> str:
        return self.kind


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Subscription(models.Model):
    """An account that has asked for its notices by mail."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="subscription")
    language = models.CharField(max_length=8)
    # Where they reached the site. Links use it if no public address is set.
    site = models.CharField(max_length=300)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    # How many challenges came on the last day that had one.
    challenges = models.PositiveIntegerField(default=0)
    challenged_on = models.DateField(null=True)

    def __str__(self) -> str:
        return str(self.player)
