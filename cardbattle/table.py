"""The context of `position.html`, made from a view alone."""

from typing import Any, NamedTuple

from django.utils.safestring import mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from cardbattle import choices, rules, words
from cardbattle.markup import card_html, fighter_html, picks_html, row_html
from cardbattle.rules import Card, View
from cardbattle.rules.events import BrokeBarrier, EndedTurn, Fought, Placed, Switched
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


class Contender(NamedTuple):
    html: str
    sum: str
    total: str
    falls: bool


class ShownFight(NamedTuple):
    is_fresh: bool
    was_face_down: bool
    attacker: str
    cards: tuple[Contender, Contender]
    consequence: str


def draw(scene: Scene[View]) -> Context:
    view, language, fight = scene.view, get_language(), _last_fight(scene)
    may_act = scene.is_playing and view.turn.seat == scene.near
    menus = choices.menus(view) if may_act else ()
    able = {menu.source for menu in menus if menu.choices}
    offered = Choices(menus, not able) if scene.is_playing else None
    return {
        "halves": [_half(scene, seat, able, language) for seat in (1 - scene.near, scene.near)],
        "fight": remembered("cardbattle/fight.html", fight, language) if fight else "",
        "choices": remembered("cardbattle/choices.html", offered, language) if offered else "",
        "in_deck": _("in deck"),
        "warnings": [] if view.outcome else _warnings(scene),
        "hint": scene.hint and words.advice(rules.parse(scene.hint)),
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


def _last_fight(scene: Scene[View]) -> ShownFight | None:
    """It stays on show for the rest of its turn and through the next."""
    turns_ended = 0
    for event in reversed(scene.view.events):
        turns_ended += isinstance(event, EndedTurn)
        if isinstance(event, Fought) and turns_ended < 2:
            fight = event.fight
            return ShownFight(
                event.number == scene.view.ply,
                event.was_face_down,
                scene.names[event.seat],
                (
                    _contender(fight.attacker, fight.attacker_bonus, fight.attacker_falls),
                    _contender(fight.target, fight.target_bonus, fight.target_falls),
                ),
                words.consequence(fight),
            )
    return None


def _contender(card: Card, bonus: int, falls: bool) -> Contender:
    addition = f"{card.value} + {bonus} = " if bonus else ""
    return Contender(card_html(card, "", get_language()), addition, str(card.value + bonus), falls)


def _warnings(scene: Scene[View]) -> list[str]:
    warnings = [
        _("Cards left in the deck of %(name)s: %(count)d. Whoever cannot draw loses.")
        % {"name": name, "count": len(side.deck)}
        for name, side in zip(scene.names, scene.view.sides, strict=True)
        if len(side.deck) <= _LOW_DECK
    ]
    if (left := QUIET_TURNS_TO_DRAW - scene.view.turn.quiet) <= _FEW_QUIET_TURNS_LEFT:
        warning = ngettext(
            "A draw after %(count)d more turn with no card placed or destroyed.",
            "A draw after %(count)d more turns with no card placed or destroyed.",
            left,
        )
        warnings.append(warning % {"count": left})
    return warnings
