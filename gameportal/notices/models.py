import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from gameportal.models import Match

# Anyone can send a challenge, so these could otherwise fill an inbox.
_CHALLENGES_A_DAY = 10


class Kind(models.TextChoices):
    CHALLENGE = "challenge"
    DECLINED = "declined"
    EXPIRED = "expired"
    BEGAN = "began"
    TURN = "turn"
    HURRY = "hurry"
    DRAW = "draw"
    TAKEBACK = "takeback"
    RESULT = "result"
    REMATCH = "rematch"
    OTHER = "other"


OFFERS = Kind.DRAW, Kind.TAKEBACK


class Notice(models.Model):
    """A match's next notice replaces its last.

    One of a turn or an offer stays until that is answered, so that mail and push can still tell
    it. Any other is deleted once it has been seen.
    """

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


class Outlet(models.Model):
    """Somewhere off the site to which a player's notices go."""

    language = models.CharField(max_length=8)
    zone = models.CharField(max_length=64, default="UTC")
    # Where they reached the site, in case no public address is set.
    site = models.CharField(max_length=300)
    # How many challenges came on the last day that had one.
    challenges = models.PositiveIntegerField(default=0)
    challenged_on = models.DateField(null=True)

    class Meta:
        abstract = True

    @property
    def _challenges_today(self) -> int:
        return self.challenges if self.challenged_on == timezone.now().date() else 0

    @property
    def takes_another_challenge(self) -> bool:
        return self._challenges_today < _CHALLENGES_A_DAY

    def count_challenge(self) -> None:
        row = type(self)._default_manager.filter(pk=self.pk)
        row.update(challenges=self._challenges_today + 1, challenged_on=timezone.now().date())


class Subscription(Outlet):
    """An account that has asked for its notices by mail."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="subscription")
    token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return str(self.player)


class Device(Outlet):
    """A browser that has asked for Web Push. Its session holds this row's id."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    # RFC 8291's keys, in base64.
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # Follows the account's password, since a new one signs the device out.
    credential = models.CharField(max_length=64, blank=True)
    renewed_at = models.DateTimeField(default=timezone.now)
    # Until then, its push service has asked to be left alone.
    resting_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.player)


class PushKey(models.Model):
    """The site's one key for RFC 8292. Every device is bound to it, so it lives with them."""

    pem = models.TextField()

    def __str__(self) -> str:
        return str(self.pk)
