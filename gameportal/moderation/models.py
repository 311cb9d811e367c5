from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from gameportal.models import Match


class Block(models.Model):
    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once")]

    def __str__(self) -> str:
        return str(self.blocked)


class Reason(models.TextChoices):
    NAME = "name", _("An offensive name")
    CHEATING = "cheating", _("Help from a program")
    FARMING = "farming", _("Losing on purpose, or a second account")
    STALLING = "stalling", _("Stalling or pestering")


class Report(models.Model):
    """It goes with its reporter, and outlives the player that it is about."""

    reporter = models.ForeignKey(
        Player, models.CASCADE, related_name="reports", verbose_name=_("reporter")
    )
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("player")
    )
    # Once the player is deleted: the ids of the seats that had lost points to them.
    losing_seats = models.JSONField(default=list)
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, related_name="+", verbose_name=_("match")
    )
    reason = models.CharField(_("reason"), max_length=16, choices=Reason)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True, db_index=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return f"#{self.pk}"
