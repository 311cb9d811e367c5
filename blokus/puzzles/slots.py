from typing import Any

from django.template import Context
from django.utils import timezone
from django.utils.safestring import mark_safe

from accounts.players import player_id
from blokus import board_page
from blokus.drawing import svg
from blokus.puzzles import progress
from blokus.puzzles.models import Attempt, MissedWin
from blokus.puzzles.puzzle import shipped
from gameportal.web.slots import fill

_LISTED = 10


def _daily(context: Context) -> dict[str, Any]:
    number = progress.daily(timezone.localdate())
    puzzle = shipped()[number - 1]
    shown = {
        "number": number,
        "own": board_page.side_names()[puzzle.seat],
        "pieces": mark_safe(svg.pieces(puzzle.start)),
    }
    if player := player_id(context["request"]):
        solved = Attempt.objects.filter(player=player, puzzle=str(number), is_solved=True)
        return shown | {"is_solved": solved.exists(), "streak": progress.streak(player)}
    return shown


def _on_profile(context: Context) -> dict[str, Any] | None:
    player = context["player"].pk
    own = MissedWin.objects.filter(player=player).select_related("match").order_by("-pk")
    missed = list(own[:_LISTED]) if player == player_id(context["request"]) else []
    summary = progress.summary(player)
    return {"missed": missed, **summary} if missed or summary["solved"] else None


fill("site-links", "blokus/puzzles/link.html", order=10)
fill("lobby", "blokus/puzzles/daily.html", _daily, order=60)
fill("profile", "blokus/puzzles/profile.html", _on_profile, order=70)
