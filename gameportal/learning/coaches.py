"""Only a game with a coach can be learned here."""

from typing import Any

from django.http import Http404

from gameportal.coach import Coach
from gameportal.games import GAMES, Game


def coached_games() -> list[Game[Any]]:
    return [game for game in GAMES.values() if game.coach]


def coach_of(game: Game[Any]) -> Coach:
    if game.coach is None:
        raise Http404
    return game.coach
