"""A class's or a club's tournaments: the next one, and the table that adds them up."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import Club, Player
from gameportal.core.clock import TimeControl
from gameportal.core.folding import fold
from gameportal.games import GAMES, Game
from gameportal.tournaments import changes, entries
from gameportal.tournaments.forms import USUAL_CLOCK, next_name
from gameportal.tournaments.models import POINTS, Pairing, Stage, Tournament
from gameportal.tournaments.planning import Plan

_ROUNDS_IN_A_LESSON = 5
_THE_SAME = "game", "clock", "rounds", "games_per_round", "pause", "is_rated"


class Line(NamedTuple):
    rank: int
    player: Player
    points: float
    tournaments: int


@transaction.atomic
def next_tournament(club: Club, game: Game[Any] | None) -> Tournament:
    """With no game it is like the last. A second press gives the one that the first made."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    last = club.tournaments.order_by("pk").last()
    if last and last.stage != Stage.OVER:
        return last
    if last and game is None:
        terms = {name: getattr(last, name) for name in _THE_SAME}
    else:
        plan = Plan(TimeControl.parse(USUAL_CLOCK), max(2, club.players.count()), 1, None)
        slug = (game or next(iter(GAMES.values()))).slug
        terms = {
            "game": slug,
            "clock": USUAL_CLOCK,
            "rounds": min(plan.rounds, _ROUNDS_IN_A_LESSON),
        }
    tournament = changes.create(club.leader, club=club, name=next_name(club), **terms)
    entries.enter_unasked(tournament, club.players)
    return tournament


def table(club: Club) -> list[Line]:
    """Of those who are still in it, and have had a round since the season began."""
    decided = Pairing.objects.filter(
        tournament__club=club, tournament__created_at__gte=club.season_began_at
    ).exclude(result="")
    points: dict[int, float] = defaultdict(float)
    played: dict[int, set[int]] = defaultdict(set)
    columns = "tournament", "result", "first__player", "second__player"
    for tournament, result, *players in decided.values_list(*columns):
        for player, won in zip(players, POINTS[result], strict=True):
            points[player] += won
            played[player].add(tournament)
    shown = [player for player in club.players if player.pk in played]
    shown.sort(key=lambda player: (-points[player.pk], fold(player.name)))
    ranks: dict[float, int] = {}
    return [
        Line(ranks.setdefault(points[p.pk], place), p, points[p.pk], len(played[p.pk]))
        for place, p in enumerate(shown, 1)
    ]
