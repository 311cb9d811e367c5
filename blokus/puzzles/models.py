from django.db import models

from accounts.models import Player
from blokus.models import BlokusMatch
from gameportal.models.match import new_code


class MissedWin(models.Model):
    """A puzzle from a player's own match."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    player = models.ForeignKey(Player, models.CASCADE, related_name="missed_wins")
    match = models.ForeignKey(BlokusMatch, models.CASCADE, related_name="+")
    # The number of moves before the position.
    ply = models.PositiveSmallIntegerField()
    # The fields of a `Puzzle`.
    puzzle = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "ply"], name="missed_once")]

    def __str__(self) -> str:
        return self.code


class Attempt(models.Model):
    """How one player has fared with one puzzle."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_attempts")
    # A shipped puzzle's number, or the code of a missed win.
    puzzle = models.CharField(max_length=16)
    # Whether a wrong move or a look at the answer came before the first solution.
    slipped = models.BooleanField(default=False)
    is_solved = models.BooleanField(default=False)
    # The last day on which they asked for a move. A solution on that day does not count.
    shown_on = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="attempted_once")]

    def __str__(self) -> str:
        return self.puzzle


class SolvingDay(models.Model):
    """A day, by the player's own calendar, on which they solved a puzzle."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="solving_days")
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="solving_day_once")]

    def __str__(self) -> str:
        return str(self.day)
