"""What Blokus shows on the portal's own pages: the front page, a profile and a replay."""

from typing import Any

from django import template
from django.template import Context
from django.utils.safestring import mark_safe

from accounts.models import Player
from accounts.players import player_id
from blokus.drawing import svg
from blokus.puzzles.models import MissedWin
from blokus.puzzles.puzzle import shipped
from blokus.showcase import replayed
from blokus.studies.models import Annotations
from gameportal.learning import attempts
from gameportal.models import Match

_LISTED = 10

register = template.Library()


@register.inclusion_tag("blokus/showcase.html")
def showcase() -> dict[str, Any]:
    return replayed()


@register.simple_tag
def puzzle_pieces(number: int) -> str:
    return mark_safe(svg.pieces(shipped()[number - 1].start))


@register.inclusion_tag("blokus/puzzles/profile.html", takes_context=True)
def puzzles_of(context: Context, player: Player) -> dict[str, Any]:
    own = MissedWin.objects.filter(player=player).select_related("match").order_by("-pk")
    missed = own[:_LISTED] if player.pk == player_id(context["request"]) else []
    return {
        "missed": missed,
        "solved": attempts.puzzles_solved(player.pk),
        "streak": attempts.streak(player.pk),
    }


@register.inclusion_tag("blokus/studies/profile.html", takes_context=True)
def studies_of(context: Context, player: Player) -> dict[str, Any]:
    """For their owner alone: a study is read by those who are given its link."""
    is_own = player.pk == player_id(context["request"])
    return {"studies": player.studies.for_a_list()[:_LISTED] if is_own else []}


@register.filter
def is_annotated(match: Match) -> bool:
    return Annotations.objects.filter(match=match.pk).exists()
