from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from gameportal.models import Match


class Words(models.TextChoices):
    HELLO = "hello", _("Hello")
    GOOD_LUCK = "good_luck", _("Good luck")
    HAVE_FUN = "have_fun", _("Have fun")
    NICE_MOVE = "nice_move", _("Nice move")
    OOPS = "oops", _("Oops")
    GOOD_GAME = "good_game", _("Good game")
    WELL_PLAYED = "well_played", _("Well played")
    THANKS = "thanks", _("Thanks")


class Phrase(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="phrases")
    seat = models.PositiveSmallIntegerField()
    words = models.CharField(max_length=16, choices=Words)
    said_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.words
