from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from gameportal.core.folding import LONGEST_FOLDED, fold
from gameportal.core.records import MAX_NAME_LENGTH
from gameportal.models.match import Match


class SeatQuerySet(models.QuerySet["Seat"]):
    def update(self, **values: Any) -> int:
        if "name" in values:
            values["folded_name"] = fold(values["name"])
        return super().update(**values)

    def bulk_create(self, objs: Iterable["Seat"], *args: Any, **kwargs: Any) -> list["Seat"]:
        seats = list(objs)
        for seat in seats:
            seat.fold_name()
        return super().bulk_create(seats, *args, **kwargs)


class Seat(models.Model):
    """Held by a player, or by the computer at a level. An imported match's has only a name."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    # On the ladder it may lie between two levels: see `core/strength.py`.
    level = models.FloatField(_("level"), null=True)
    # Copied from the player, so that showing a match takes no join.
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    # For searching, alike on every database.
    folded_name = models.CharField(max_length=LONGEST_FOLDED, blank=True, editable=False)
    has_account = models.BooleanField(default=False)
    is_bot = models.BooleanField(db_default=False, default=False)
    # The rating before the match.
    rating = models.IntegerField(_("rating"), null=True)
    provisional = models.BooleanField(default=False)
    rating_change = models.IntegerField(_("rating change"), null=True)
    unanswered_offers = models.PositiveSmallIntegerField(default=0)
    # Far ahead while the seat has a socket, and otherwise when it last had one.
    present_until = models.DateTimeField(null=True)
    # The same, but not counting a page that is hidden.
    looking_until = models.DateTimeField(null=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="seat_once")]
        indexes = [
            models.Index(fields=["player", "-match"], name="seat_history"),
            models.Index(fields=["has_account", "folded_name", "match"], name="seat_folded_name"),
        ]

    def __str__(self) -> str:
        return self.name or str(self.number + 1)

    def fold_name(self) -> None:
        self.folded_name = fold(self.name)

    @property
    def is_present(self) -> bool:
        return self.present_until is not None and self.present_until > timezone.now()

    @property
    def is_looking(self) -> bool:
        return self.looking_until is not None and self.looking_until > timezone.now()
