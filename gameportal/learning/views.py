"""The pages "Learn" and "Progress", and the ladder's button."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import ensure_player, player_id
from gameportal.display.charts import graph
from gameportal.games import GAMES, Game
from gameportal.learning import attempts, ladder
from gameportal.learning.coaches import coach_of, coached_games
from gameportal.learning.progress import Progress
from gameportal.matches.table import find
from gameportal.web import throttle
from gameportal.web.shortcuts import go_to

_RATINGS_DRAWN = 100


@require_safe
@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    player = player_id(request)
    games = [(game, game.coach and Progress(player, game)) for game in GAMES.values()]
    return render(request, "learning/learn.html", {"games": games})


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    player, games = player_id(request), []
    every = [Progress(player, game) for game in coached_games()]
    for each in sorted(every, key=lambda each: -each.ladder_games):
        ratings = [round(skill.value) for skill in each.skills[-_RATINGS_DRAWN:]]
        losses = [round(loss, 1) for loss in each.losses]
        games.append((each, graph(ratings), graph(losses, low=0)))
    context = {
        "games": games,
        "streak": attempts.streak(player),
        "solved": attempts.puzzles_solved(player),
    }
    return render(request, "learning/progress.html", context)


@require_POST
def play(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    coach_of(game)
    throttle.limit_hourly(request, "new_matches")
    return go_to(request, ladder.begin(ensure_player(request), game))


@require_safe
@never_cache
def rating_change(request: HttpRequest, code: str) -> HttpResponse:
    """For the result of a ladder game. It is no part of the table, which spectators see too."""
    match = find(code)
    if match.origin != ladder.ORIGIN:
        raise Http404
    skills = ladder.ratings(player_id(request), match.kind)
    if match.pk not in skills:
        return HttpResponse()
    values, place = [round(skill.value) for skill in skills.values()], list(skills).index(match.pk)
    context = {"rating": values[place], "change": values[place] - values[place - 1]}
    return render(request, "learning/rating_change.html", context)
