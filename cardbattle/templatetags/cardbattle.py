"""Drawings that do not change during a match."""

from typing import Any

from django import template
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from cardbattle import words
from cardbattle.drawing import faces
from cardbattle.markup import card_html
from cardbattle.rules import HIDDEN
from cardbattle.rules.cards import CARD_BY_CODE
from cardbattle.rules.fights import SUIT_BONUSES

register = template.Library()


@register.simple_tag
def card_definitions() -> str:
    return mark_safe(
        f'<svg class="definitions" aria-hidden="true"><defs>{faces.DEFINITIONS}</defs></svg>'
    )


@register.simple_tag
def card(name: str) -> str:
    """A card's code, or the name of a back."""
    html = card_html(CARD_BY_CODE.get(name, HIDDEN), name, get_language())
    # `data-card` is kept for the cards of a match.
    return mark_safe(html.replace("data-card", "data-example"))


@register.inclusion_tag("cardbattle/suit_chart.html")
def suit_chart() -> dict[str, Any]:
    def described(suit: str) -> dict[str, str]:
        return {"code": suit, "sign": words.SUIT_SIGNS[suit], "name": words.suit_name(suit)}

    return {"rows": [(described(a), bonus, described(b)) for (a, b), bonus in SUIT_BONUSES.items()]}
