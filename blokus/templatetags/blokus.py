"""Drawings that do not change during a match."""

import json
from functools import cache

from django import template
from django.utils.html import json_script
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from blokus import rules
from blokus.drawing import svg
from blokus.drawing.paths import outline
from blokus.drawing.shapes import SHAPES, centring
from blokus.drawing.spoken import piece_name
from blokus.rules import PIECES
from blokus.rules.play import FAULTS

register = template.Library()


@register.simple_tag
@cache
def blokus_definitions() -> str:
    drawn = (piece.orientations[0] for piece in PIECES)
    pieces = "".join(
        f'<path id="piece-{t.piece}" d="{outline(t.mask)}" transform="{centring(t)}"/>'
        for t in drawn
    )
    return mark_safe(
        f'<svg class="definitions" aria-hidden="true"><defs>{svg.DEFINITIONS}{pieces}</defs></svg>'
    )


@register.simple_tag
@cache
def blokus_shapes() -> str:
    shapes = json.dumps(SHAPES, separators=(",", ":"))
    return mark_safe(f'<script type="application/json" id="shapes">{shapes}</script>')


@register.simple_tag
def blokus_piece_names() -> str:
    return json_script([piece_name(piece) for piece in range(len(PIECES))], "piece-names")


@register.simple_tag
def blokus_fault(code: str) -> str:
    return FAULTS[code].render(gettext)


@register.simple_tag
@cache
def blokus_pieces(violet: str, orange: str = "") -> str:
    """Each colour's moves are separated by spaces."""
    return mark_safe(svg.pieces(rules.set_up(violet, orange)))
