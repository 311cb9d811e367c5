"""Single cards as HTML. There are few, so each is drawn once for the active `language`."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from cardbattle import words
from cardbattle.drawing import faces
from cardbattle.rules import HIDDEN, Card, Face, Fighter


@lru_cache(maxsize=1024)
def card_html(card: Face, back: str, language: str) -> str:
    if isinstance(card, Card):
        return format_html(
            '<svg class="card" data-card="{}" role="img" aria-label="{}" '
            'viewBox="0 0 50 70">{}</svg>',
            card.code,
            words.spoken(card),
            mark_safe(faces.face(card)),
        )
    return format_html(
        '<svg class="card" role="img" aria-label="{}" viewBox="0 0 50 70">{}</svg>',
        _("Barrier") if back == "barrier" else words.spoken(card),
        mark_safe(faces.back(back)),
    )


@lru_cache(maxsize=1024)
def fighter_html(fighter: Fighter[Face], language: str) -> str:
    """A face-down card shows its black back. A viewer who knows it gets a corner to read."""
    card, in_attack, face_up = fighter[:3]
    shown = card_html(card if face_up else HIDDEN, "defence", language)
    if isinstance(card, Card) and not face_up:
        shown += format_html(
            '<b class="peek suit-{}" data-card="{}" role="img" aria-label="{}">{}</b>',
            card.suit,
            card.code,
            words.spoken(card),
            card.short,
        )
    return format_html(
        '<span class="fighter {}">{}<span class="unseen">{}</span></span>',
        "attack" if in_attack else "defence",
        shown,
        _("In attack") if in_attack else _("In defence"),
    )
