import secrets
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, Player
from accounts.players import Viewer
from gameportal.core.clock import TimeControl
from gameportal.core.records import CALLED_OFF, MAX_EVENT_LENGTH, MAX_NAME_LENGTH
from gameportal.core.rules import Outcome
from gameportal.games import GAMES, Game

# Endings with no result. `unfinished` is an imported game that stops short.
VOID_ENDINGS = (*CALLED_OFF, "unfinished")
_CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_STUCK_AFTER = timedelta(seconds=30)


def new_code() -> str:
    """70 random bits: the link to an open match is its invitation."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(14))


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    OVER = "over", _("Over")


class Offer(models.TextChoices):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"


class MatchQuerySet(models.QuerySet["Match"]):
    def listed_for(self, player_id: int | None = None) -> Self:
        """What a list may show to that player, or to anyone."""
        if player_id is None:
            return self.filter(is_public=True)
        own = Match.objects.filter(seats__player=player_id).values("pk")
        return self.filter(Q(is_public=True) | Q(pk__in=own))

    def open_to(self, viewer: Viewer) -> Self:
        """What opens by its link. A class has a wall around it, which holds both ways."""
        if viewer.is_staff:
            return self
        if viewer.school_class:
            return self.filter(school_class=viewer.school_class)
        return self.filter(Q(school_class=None) | Q(school_class__leader=viewer.player_id or 0))

    def waiting(self) -> Self:
        return self.filter(status=Status.WAITING)

    def playing(self) -> Self:
        return self.filter(status=Status.PLAYING)

    def unfinished(self) -> Self:
        return self.filter(status__in=(Status.WAITING, Status.PLAYING))

    def stuck(self) -> Self:
        """The worker should have dealt with these by now."""
        long_ago = timezone.now() - _STUCK_AFTER
        late = Q(due_at__lt=long_ago) | Q(think_at__lt=long_ago)
        return self.filter(late | Q(think_at__isnull=False, think_attempts__gt=2))


class Match(models.Model):
    """What every game's matches share. Lists read only this, so they cannot load a secret."""

    code = models.CharField(_("id"), max_length=16, unique=True, default=new_code)
    game = models.CharField(_("game"), max_length=32)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    # `ply` counts actions and rejects stale ones. `version` counts every change.
    ply = models.PositiveIntegerField(_("actions"), default=0)
    version = models.PositiveIntegerField(default=0)
    # The version that brought this position. After a takeback, a ply comes twice.
    position_version = models.PositiveIntegerField(db_default=0, default=0)
    to_move = models.PositiveSmallIntegerField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)
    ending = models.CharField(_("ending"), max_length=32, blank=True)
    seal = models.CharField(max_length=64, blank=True)
    # Names the policy that the match follows: see `matches/policies.py`.
    origin = models.CharField(max_length=32, blank=True, db_default="", default="")

    creator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="created")
    invited = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="challenges")
    # Of its players, if they are pupils.
    school_class = models.ForeignKey(Club, models.CASCADE, null=True, related_name="matches")
    # The seat that was left open at first, once someone has taken it.
    joined_seat = models.PositiveSmallIntegerField(null=True)
    listed = models.BooleanField(default=False)
    # Whether strangers find it. `matches/publicity.py` has the rule.
    is_public = models.BooleanField(db_default=False, default=False)
    # `casual` is the creator's wish. `rated` is whether ratings are, or were, at stake.
    casual = models.BooleanField(default=False)
    rated = models.BooleanField(_("rated"), default=False)
    imported = models.BooleanField(_("imported"), default=False)
    against_computer = models.BooleanField(_("against the computer"), default=False)

    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    started_at = models.DateTimeField(_("started"), null=True)
    ended_at = models.DateTimeField(_("ended"), null=True, db_index=True)
    # The date that an imported record gave.
    played_on = models.DateField(null=True)
    # Of an import's last position, by which the same game is found again.
    digest = models.CharField(max_length=16, blank=True, db_default="", default="")
    # A tournament's name and round, or those that an imported record gave.
    event = models.CharField(max_length=MAX_EVENT_LENGTH, blank=True, db_default="", default="")
    round = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, db_default="", default="")

    clock = models.CharField(_("clock"), max_length=16, blank=True)
    # For each seat: the milliseconds it had at `clock_read_at`, and whether it has acted.
    time_left = models.JSONField(default=list)
    has_acted = models.JSONField(default=list)
    clock_read_at = models.DateTimeField(default=timezone.now)

    offer = models.CharField(max_length=8, choices=Offer, blank=True)
    offered_by = models.PositiveSmallIntegerField(null=True)
    rematch = models.CharField(max_length=16, blank=True)
    wants_hint = models.BooleanField(default=False)
    hint = models.CharField(max_length=64, blank=True)
    # Until the hint is asked for again, the table shows only its idea.
    hint_is_shown = models.BooleanField(db_default=False, default=False)
    # While the computer will not move here: the players of the running match that this one copies.
    withheld_for = models.CharField(max_length=100, blank=True)

    # The worker's queue: when time decides something, and when the computer is to think.
    due_at = models.DateTimeField(null=True)
    think_at = models.DateTimeField(null=True)
    think_attempts = models.PositiveIntegerField(default=0)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["status", "-id"], name="match_status"),
            models.Index(fields=["ending", "-id"], name="match_ending"),
            models.Index(
                fields=["status", "-id"], name="match_public", condition=Q(is_public=True)
            ),
            models.Index(fields=["digest"], name="match_digest", condition=Q(imported=True)),
            models.Index(fields=["due_at"], name="match_due", condition=Q(due_at__isnull=False)),
            models.Index(
                fields=["think_at"], name="match_think", condition=Q(think_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    def seat_url(self, number: int) -> str:
        return reverse("seat", args=[self.code, number])

    @property
    def kind(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def dated_at(self) -> datetime:
        """The moment whose day, in the reader's time zone, a list or a record gives."""
        return self.ended_at or self.created_at

    @property
    def time_control(self) -> TimeControl | None:
        return TimeControl.parse(self.clock) if self.clock else None

    @property
    def is_by_days(self) -> bool:
        return self.clock.endswith("d")

    @property
    def is_live(self) -> bool:
        """On a clock of seconds, so both must be there."""
        return bool(self.clock) and not self.is_by_days

    @property
    def deadline(self) -> datetime | None:
        """Of the turn, in a running match of days."""
        return self.due_at if self.is_by_days and self.status == Status.PLAYING else None

    @property
    def is_under_way(self) -> bool:
        """Until both have acted, no clock runs."""
        return all(self.has_acted)

    @property
    def is_binding(self) -> bool:
        """Too late to leave for nothing. Rated cards bind at once, or a bad hand would be free."""
        is_dealt = self.rated and self.kind.has_secrets and self.started_at is not None
        return is_dealt or self.is_under_way

    @property
    def outcome(self) -> Outcome | None:
        if self.status != Status.OVER or self.ending in VOID_ENDINGS:
            return None
        return Outcome(self.winner, self.ending)
