"""What learning shows on other features' pages."""

from typing import Any

from django import template
from django.template import Context
from django.utils import timezone

from accounts.players import player_id
from gameportal.games import Game
from gameportal.learning import attempts, ladder
from gameportal.learning.coaches import coach_of, coached_games
from gameportal.learning.models import Kind
from gameportal.learning.progress import Progress

register = template.Library()


@register.inclusion_tag("learning/ladder_button.html", takes_context=True)
def ladder_button(context: Context, game: Game[Any], look: str = "primary") -> dict[str, Any]:
    """It leads back to a game that is running, since a new one would lose that."""
    seat = ladder.running(player_id(context["request"]), game).first()
    return {
        "game": game,
        "look": look,
        "running": seat and seat.match.seat_url(seat.number),
        "csrf_token": context.get("csrf_token"),
    }


@register.simple_tag(takes_context=True)
def progress_at(context: Context, game: Game[Any]) -> Progress | None:
    return Progress(player_id(context["request"]), game) if game.coach else None


@register.inclusion_tag("learning/daily.html", takes_context=True)
def daily_puzzles(context: Context) -> dict[str, Any]:
    player, puzzles = player_id(context["request"]), []
    for game in coached_games():
        if coach_of(game).puzzles:
            number = attempts.daily_puzzle(game, timezone.localdate())
            tried = attempts.of(player, game, Kind.PUZZLE).filter(key=str(number), is_solved=True)
            puzzles.append((game, number, bool(player) and tried.exists()))
    return {"puzzles": puzzles, "streak": player and attempts.streak(player)}


@register.filter
def as_cost(cost: float, game: Game[Any]) -> str:
    return coach_of(game).describe_cost(cost)
