from functools import cached_property

from django.db import models

from accounts.models import Player
from gameportal.core.coaching import Judgement
from gameportal.models import Match


class Review(models.Model):
    """The coach's judgement of each action of a finished match."""

    match = models.OneToOneField(Match, models.CASCADE)
    requested_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # The fields of a `Judgement`, for each action so far.
    steps = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.match)

    @property
    def is_done(self) -> bool:
        return len(self.steps) >= self.match.ply

    @cached_property
    def judgements(self) -> list[Judgement]:
        return [Judgement.load(step) for step in self.steps]


class Opinion(models.Model):
    """The coach's judgement of a try in an exercise, for whoever tries the same next."""

    key = models.CharField(max_length=32, primary_key=True)
    judgement = models.JSONField()
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key


class Kind(models.TextChoices):
    LESSON = "lesson"
    DRILL = "drill"
    PUZZLE = "puzzle"


class Attempt(models.Model):
    """How one player has fared with one lesson, drill or puzzle."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    game = models.CharField(max_length=32)
    kind = models.CharField(max_length=8, choices=Kind)
    # A lesson's slug, a number, or the code of a puzzle from the player's own match.
    key = models.CharField(max_length=32)
    # Whether a wrong move or a look at the answer came before the first solution.
    slipped = models.BooleanField(default=False)
    is_solved = models.BooleanField(default=False)
    is_skipped = models.BooleanField(default=False)
    # The last day on which they asked for a move. A solution on that day does not count.
    shown_on = models.DateField(null=True)
    solved_at = models.DateTimeField(null=True)
    tried_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "kind", "key"], name="tried_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class SolvingDay(models.Model):
    """A day, by the player's own calendar, on which they solved a puzzle."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="solving_days", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="solved_day_once")]

    def __str__(self) -> str:
        return str(self.day)


class LadderResult(models.Model):
    """The rating is worked out from these, so a guest's games and an account's simply add up."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="ladder_results")
    seat = models.PositiveSmallIntegerField()
    strength = models.FloatField()
    # By how much the player won.
    margin = models.FloatField()

    def __str__(self) -> str:
        return str(self.match)
