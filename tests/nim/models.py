from django.db import models

from gameportal.models import Match, Move, Position


class NimMatch(Match, Position):
    pass


class NimMove(Move):
    match = models.ForeignKey(NimMatch, models.CASCADE, related_name="moves")
