from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import Player
from blokus.models import BlokusMatch
from gameportal.display.wording import seat_name, versus
from gameportal.models import Match
from gameportal.models.match import new_code

MAX_TITLE_LENGTH = 80


class StudyQuerySet(models.QuerySet["Study"]):
    def for_a_list(self) -> Self:
        return self.defer("tree").prefetch_related("match__seats").order_by("-updated_at")


class Study(models.Model):
    """Whoever has its link may read and copy it. Only its owner changes it."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="studies")
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    # The match played here that it began as. Its players are named from the seats, and so a name
    # that is deleted or replaced leaves the study too.
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    # As `records.dump_tree` makes it.
    tree = models.JSONField()
    # Counts changes, so that a tab that has missed one cannot overwrite it.
    version = models.PositiveIntegerField(default=0)
    # A digest of what it began as. Opening the same thing again finds it, if it is unchanged.
    origin = models.CharField(max_length=64)
    updated_at = models.DateTimeField(auto_now=True)

    objects = StudyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title or self.players or gettext("Untitled study")

    def get_absolute_url(self) -> str:
        return reverse("studies:study", args=[self.code])

    @property
    def players(self) -> str:
        if (match := self.match) is None:
            return ""
        seats = sorted(match.seats.all(), key=lambda seat: seat.number)
        return versus([seat_name(seat, match) for seat in seats])


class Annotations(models.Model):
    """What an imported match's file had besides its main line, until a study wants it."""

    match = models.OneToOneField(BlokusMatch, models.CASCADE, primary_key=True, related_name="+")
    tree = models.JSONField()

    class Meta:
        verbose_name_plural = "annotations"

    def __str__(self) -> str:
        return str(self.match_id)
