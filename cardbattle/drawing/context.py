"""The context of `position.html`, made from a view alone."""

from typing import Any, NamedTuple

from django.utils.safestring import mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from cardbattle import rules, words
from cardbattle.drawing import choices, middle
from cardbattle.drawing.markup import fighter_html, picks_html, row_html
from cardbattle.rules import View
from cardbattle.rules.events import BrokeBarrier, Fought, Placed, Switched
from cardbattle.rules.state import QUIET_TURNS_TO_DRAW
from gameportal.display.fragments import remembered
from gameportal.games import Scene

Context = dict[str, Any]
_LOW_DECK, _FEW_QUIET_TURNS_LEFT = 5, 8


class Slot(NamedTuple):
    edge: str
    number: str
    fighter: str
    marks: str
    forecasts: tuple[choices.Forecast, ...]
    is_enabled: bool


class Choices(NamedTuple):
    # Empty for the player who waits.
    menus: tuple[choices.Menu, ...]
    has_nothing_left: bool


def draw(scene: Scene[View]) -> Context:
    view, language = scene.view, get_language()
    may_act = scene.is_playing and view.turn.seat == scene.near
    menus = choices.menus(view) if may_act else ()
    able = {menu.source for menu in menus if menu.choices}
    offered = Choices(menus, not able) if scene.is_playing else None
    return {
        "halves": [_half(scene, seat, able, language) for seat in (1 - scene.near, scene.near)],
        "middle": middle.html(scene),
        "choices": remembered("cardbattle/choices.html", offered, language) if offered else "",
        "in_deck": _("in deck"),
        "hint": scene.hint,
        "note": words.advice(rules.parse(scene.hint)) if scene.hint else _warning(scene),
    }


def _half(scene: Scene[View], seat: int, able: set[str], language: str) -> Context:
    view, is_near = scene.view, seat == scene.near
    side, last = view.sides[seat], view.events[-1] if view.events else None
    broke = isinstance(last, BrokeBarrier) or (
        isinstance(last, Fought) and last.fight.barrier_falls
    )
    edge, slots = "near" if is_near else "far", []
    for index, fighter in enumerate(side.zone):
        number = str(index + 1)
        is_fresh = isinstance(last, Placed | Switched) and (last.seat, last.slot) == (seat, index)
        slot = Slot(
            edge,
            number,
            fighter_html(fighter, language) if fighter else "",
            "fresh " * is_fresh + "able" * (is_near and number in able),
            choices.forecasts(view, fighter) if fighter and able and not is_near else (),
            scene.is_playing,
        )
        slots.append(remembered("cardbattle/slot.html", slot, language))
    can_pick = is_near and scene.is_playing
    return {
        "edge": edge,
        "name": scene.names[seat],
        "slots": mark_safe("".join(slots)),
        "barriers": row_html(side.barriers[: side.standing], "barrier", language),
        "just_fell": broke and last is not None and last.seat != seat,
        "hand": picks_html(side.hand, language)
        if can_pick
        else row_html(side.hand, "hand", language),
        "hand_marks": "own " * can_pick + "able" * (is_near and "hand" in able),
        "deck": str(len(side.deck)),
    }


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
