"""Drawings that do not change during a match."""

from random import Random
from typing import Any

from django import template
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from cardbattle import rules, words
from cardbattle.drawing import context, faces
from cardbattle.drawing.markup import card_html
from cardbattle.rules import HIDDEN, Fighter
from cardbattle.rules.cards import CARD_BY_CODE, SUIT_SIGNS
from cardbattle.rules.fights import SUIT_BONUSES
from cardbattle.rules.state import Turn
from gameportal.display import jinja
from gameportal.games import Scene

register = template.Library()


@register.simple_tag
def card_definitions() -> str:
    return mark_safe(
        f'<svg class="definitions" aria-hidden="true"><defs>{faces.DEFINITIONS}</defs></svg>'
    )


@register.simple_tag
def card(name: str) -> str:
    """A card's code, or the name of a back."""
    return _example(card_html(CARD_BY_CODE.get(name, HIDDEN), name, get_language()))


@register.simple_tag
def card_face(name: str) -> str:
    """The same, to go inside a drawing."""
    return mark_safe(faces.face(CARD_BY_CODE[name]) if name in CARD_BY_CODE else faces.back(name))


@register.simple_tag
def example_table() -> str:
    """The real table, just after the king of spades has beaten the four of clubs."""
    king, four, nine, *hand = (CARD_BY_CODE[code] for code in ("KS", "4C", "9D", "QH", "7D", "3C"))
    dealt = rules.start(rules.new_setup(Random(0)))
    own = dealt.sides[0]._replace(hand=tuple(hand), zone=(None, Fighter(king, True, True), None))
    zone = Fighter(nine, False, False), Fighter(four, True, True), None
    state = dealt._replace(sides=(own, dealt.sides[1]._replace(zone=zone)), turn=Turn(4))
    view = rules.view(rules.apply(state, rules.Attack(1, 1)), 0)
    position = context.draw(Scene(view, ("Ana", "Beto")))
    return _example(jinja.render("cardbattle/position.jinja", {"position": position}))


def _example(html: str) -> str:
    """`data-card` is kept for the cards of a match."""
    return mark_safe(html.replace("data-card", "data-example"))


@register.inclusion_tag("cardbattle/suit_chart.html")
def suit_chart() -> dict[str, Any]:
    def described(suit: str) -> dict[str, str]:
        return {"code": suit, "sign": SUIT_SIGNS[suit], "name": words.suit_name(suit)}

    return {"rows": [(described(a), bonus, described(b)) for (a, b), bonus in SUIT_BONUSES.items()]}
