from itertools import accumulate
from operator import sub
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.models import Player, User
from accounts.players import player_id
from gameportal.core.rating import PROVISIONAL_MATCHES, SEVERAL_OPPONENTS
from gameportal.display.charts import graph
from gameportal.games import GAMES
from gameportal.history import search
from gameportal.matches.gate import blocked_by
from gameportal.matches.ratings import ACTIVE_WITHIN, leaders
from gameportal.models import Rating, Seat
from gameportal.web.shortcuts import find_player

_LEADERS, _GRAPHED_MATCHES, _RECENT_MATCHES = 50, 200, 10


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    boards = [
        (game, bots, leaders(slug, bots=bots).select_related("player")[:_LEADERS])
        for bots in (False, True)
        for slug, game in GAMES.items()
    ]
    limits = {
        "matches": PROVISIONAL_MATCHES,
        "opponents": SEVERAL_OPPONENTS,
        "days": ACTIVE_WITHIN.days,
    }
    own = {r.game: r for r in Rating.objects.filter(player=player_id(request) or 0)}
    shown = [
        (game, bots, ratings, None if bots else _standing(game.slug, own.get(game.slug)))
        for game, bots, ratings in boards
    ]
    context = {"boards": shown, **limits}
    return render(request, "players/leaderboard.html", context)


def _standing(game: str, rating: Rating | None) -> dict[str, Any]:
    """The reader's place, or what they still need for one."""
    needed = SEVERAL_OPPONENTS - (rating.opponents if rating else 0)
    standing = {"rating": rating, "opponents_needed": max(needed, 0)}
    if rating and leaders(game).filter(pk=rating.pk).exists():
        ahead = Q(provisional__lt=rating.provisional) | Q(
            provisional=rating.provisional, value__gt=rating.value
        )
        standing["rank"] = leaders(game).filter(ahead).count() + 1
    return standing


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = find_player(username)
    ratings = {rating.game: rating for rating in player.ratings.all()}
    reader = player_id(request)
    context = {
        "player": player,
        "between": search.score_between(reader, player.pk)
        if reader and reader != player.pk
        else None,
        "recent": search.of_player(player.pk, reader, {}).rows[:_RECENT_MATCHES],
        "is_blocked": player.pk in blocked_by(reader),
        "is_online": Player.objects.online().filter(pk=player.pk).exists(),
        "standings": [
            (game, ratings.get(slug), _graph(ratings[slug]) if slug in ratings else None)
            for slug, game in GAMES.items()
        ],
    }
    return render(request, "players/profile.html", context)


def _graph(rating: Rating) -> dict[str, Any] | None:
    """Worked back from today's rating, since a refund changes it after later matches."""
    seats = Seat.objects.filter(player=rating.player_id, match__game=rating.game)
    latest: Any = seats.exclude(rating_change=None).order_by("-match__ended_at")[:_GRAPHED_MATCHES]
    changes = latest.values_list("rating_change", flat=True)
    return graph(list(accumulate(changes, sub, initial=round(rating.value)))[::-1])


@login_required
@require_safe
def own_profile(request: HttpRequest) -> HttpResponse:
    """A link that holds no name, for a notice that may outlast it."""
    return redirect(cast(User, request.user))


@login_required
@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    return render(request, "players/settings.html")
