import secrets
from typing import Any

from django.contrib.sessions.models import Session
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import Club, Player, new_key
from gameportal.games import GAMES, Game
from gameportal.learning.coaches import coach_of
from gameportal.tournaments.models import CODE_LETTERS

MAX_PUPILS, MAX_CLUBS = 100, 20
CODE_LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Card(models.Model):
    """A pupil's way in. Both secrets are kept as they are, so that it can be printed again."""

    pupil = models.OneToOneField(Player, models.CASCADE, related_name="card")
    # To type, and for the link.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    key = models.CharField(max_length=24, unique=True, default=new_key)

    def __str__(self) -> str:
        return str(self.pupil)

    def get_absolute_url(self) -> str:
        return reverse("card-link", args=[self.key])

    @property
    def printed_code(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}".upper()


class CardSession(models.Model):
    """A session that a card opened, and that ends with it."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="sessions")
    session = models.OneToOneField(Session, models.CASCADE, related_name="opened_by")

    def __str__(self) -> str:
        return str(self.card)


class Assignment(models.Model):
    """A lesson, or else a number of puzzles."""

    school_class = models.ForeignKey(Club, models.CASCADE, related_name="assignments")
    game = models.CharField(max_length=32)
    lesson = models.CharField(max_length=32, blank=True)
    puzzles = models.PositiveSmallIntegerField(default=0)
    set_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        if self.puzzles:
            what = ngettext("%(count)d puzzle", "%(count)d puzzles", self.puzzles)
            return f"{self.kind.title}: {what % {'count': self.puzzles}}"
        lesson = coach_of(self.kind).lessons.get(self.lesson)
        return f"{self.kind.title}: {lesson.title if lesson else self.lesson}"

    def get_absolute_url(self) -> str:
        if self.puzzles:
            return reverse("next-puzzle", args=[self.game])
        return reverse("lesson", args=[self.game, self.lesson])

    @property
    def kind(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def goal(self) -> int:
        return self.puzzles or 1
