"""The context of `position.jinja`, made from a view alone."""

from typing import Any, NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from cardbattle import rules, words
from cardbattle.drawing import choices, middle
from cardbattle.drawing.markup import card_html, fighter_html
from cardbattle.rules import Face, View
from cardbattle.rules.events import BrokeBarrier, Fought, Placed, Switched
from cardbattle.rules.state import QUIET_TURNS_TO_DRAW
from gameportal.games import Scene

_LOW_DECK, _FEW_QUIET_TURNS_LEFT = 5, 8


class Slot(NamedTuple):
    fighter: str
    marks: str
    forecasts: tuple[choices.Forecast, ...]


class Half(NamedTuple):
    """One player's side of the felt."""

    edge: str
    name: str
    slots: list[Slot]
    barriers: list[str]
    has_lost_barrier: bool
    hand: list[tuple[Face, str]]
    can_pick: bool
    can_place: bool
    deck: int


def draw(scene: Scene[View]) -> dict[str, Any]:
    view = scene.view
    may_act = scene.is_playing and view.turn.seat == scene.near
    menus = choices.menus(view) if may_act else ()
    able = {menu.source for menu in menus if menu.choices}
    fight = middle.fight(scene)
    return {
        "halves": [_half(scene, seat, able) for seat in (1 - scene.near, scene.near)],
        "fight": fight,
        "recap": None if fight else middle.recap(scene),
        "is_playing": scene.is_playing,
        "menus": menus,
        "has_nothing_left": not able,
        "hint": scene.hint,
        "marks": {where: kind for kind, where in scene.marks},
        "note": words.advice(view, rules.parse(scene.hint)) if scene.hint else _warning(scene),
    }


def _half(scene: Scene[View], seat: int, able: set[str]) -> Half:
    """`able` has the sources of the near player's menus that offer something."""
    view, is_near, language = scene.view, seat == scene.near, get_language()
    side, last = view.sides[seat], view.events[-1] if view.events else None
    broke = isinstance(last, BrokeBarrier) or (
        isinstance(last, Fought) and last.fight.barrier_falls
    )
    slots = []
    for index, fighter in enumerate(side.zone):
        is_fresh = isinstance(last, Placed | Switched) and (last.seat, last.slot) == (seat, index)
        marks = "fresh " * is_fresh + "able" * (is_near and str(index + 1) in able)
        forecasts = choices.forecasts(view, fighter) if fighter and able and not is_near else ()
        slots.append(Slot(fighter_html(fighter, language) if fighter else "", marks, forecasts))
    return Half(
        edge="near" if is_near else "far",
        name=scene.names[seat],
        slots=slots,
        barriers=[card_html(card, "barrier", language) for card in side.barriers[: side.standing]],
        has_lost_barrier=broke and last is not None and last.seat != seat,
        hand=[(card, card_html(card, "hand", language)) for card in side.hand],
        can_pick=is_near and scene.is_playing,
        can_place=is_near and "hand" in able,
        deck=len(side.deck),
    )


def _warning(scene: Scene[View]) -> str:
    """Of the end that is nearest, if one is near."""
    view = scene.view
    cards, name = min((len(side.deck), scene.names[n]) for n, side in enumerate(view.sides))
    turns = QUIET_TURNS_TO_DRAW - view.turn.quiet
    if view.outcome:
        return ""
    # A player draws in every other turn.
    if cards <= _LOW_DECK and 2 * cards <= turns:
        warning = _("Cards left in the deck of %(name)s: %(count)d. Whoever cannot draw loses.")
        return warning % {"name": name, "count": cards}
    if turns <= _FEW_QUIET_TURNS_LEFT:
        return ngettext(
            "A draw after %(count)d more turn with no card placed or destroyed.",
            "A draw after %(count)d more turns with no card placed or destroyed.",
            turns,
        ) % {"count": turns}
    return ""
