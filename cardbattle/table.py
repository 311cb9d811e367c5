"""The context of `position.html`, made from a view alone."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cardbattle import choices, rules, words
from cardbattle.markup import card_html, fighter_html, row_html
from cardbattle.rules import Card, View
from cardbattle.rules.events import BrokeBarrier, EndedTurn, Fought, Placed, Switched
from cardbattle.rules.state import QUIET_TURNS_TO_DRAW
from gameportal.games import Scene

Context = dict[str, Any]
_LOW_DECK, _FEW_QUIET_TURNS_LEFT = 5, 8


def draw(scene: Scene[View]) -> Context:
    view = scene.view
    may_act = scene.is_playing and view.turn.seat == scene.near
    menus = choices.menus(view) if may_act else []
    able = {menu.source for menu in menus if menu.choices}
    return {
        "sides": [_side(scene, seat, may_act, able) for seat in (1 - scene.near, scene.near)],
        "fight": _last_fight(scene),
        "is_playing": scene.is_playing,
        "may_act": may_act,
        "menus": menus,
        "prompt": _("Choose one of your cards.") if able else _("Nothing is left to do."),
        "empty": _("Empty slot"),
        "deck": _("in deck"),
        "has_nothing_left": may_act and not able,
        "warnings": [] if view.outcome else _warnings(scene),
        "hint": scene.hint and words.advice(rules.parse(scene.hint)),
    }


def _side(scene: Scene[View], seat: int, may_act: bool, able: set[str]) -> Context:
    view, is_near = scene.view, seat == scene.near
    side, last = view.sides[seat], view.events[-1] if view.events else None
    broke = isinstance(last, BrokeBarrier) or (
        isinstance(last, Fought) and last.fight.barrier_falls
    )
    slots, is_target = [], may_act and not is_near
    for slot, fighter in enumerate(side.zone):
        number = str(slot + 1)
        is_fresh = isinstance(last, Placed | Switched) and (last.seat, last.slot) == (seat, slot)
        slots.append(
            {
                "number": number,
                "fighter": fighter and fighter_html(fighter),
                "marks": "fresh " * is_fresh + "able" * (is_near and number in able),
                "forecasts": choices.forecasts(view, fighter) if fighter and is_target else [],
            }
        )
    can_pick = is_near and scene.is_playing
    return {
        "edge": "near" if is_near else "far",
        "name": scene.names[seat],
        "barriers": row_html(side.barriers[: side.standing], "barrier"),
        "just_fell": broke and last is not None and last.seat != seat,
        "deck": str(len(side.deck)),
        "hand": "" if can_pick else row_html(side.hand, "hand"),
        "picks": [(c.code, card_html(c)) for c in side.hand if can_pick and isinstance(c, Card)],
        "hand_is_able": is_near and "hand" in able,
        "slots": slots,
    }


def _last_fight(scene: Scene[View]) -> Context | None:
    """It stays on show for the rest of its turn and through the next."""
    turns_ended = 0
    for event in reversed(scene.view.events):
        turns_ended += isinstance(event, EndedTurn)
        if isinstance(event, Fought) and turns_ended < 2:
            fight = event.fight
            attacker = fight.attacker, fight.attacker_bonus, fight.attacker_falls
            target = fight.target, fight.target_bonus, fight.target_falls
            return {
                "is_fresh": event.number == scene.view.ply,
                "was_face_down": event.was_face_down,
                "attacker": _("%(name)s attacked") % {"name": scene.names[event.seat]},
                "cards": [_contender(*attacker), _contender(*target)],
                "consequence": words.consequence(fight),
            }
    return None


def _contender(card: Card, bonus: int, falls: bool) -> Context:
    return {
        "html": card_html(card),
        "sum": f"{card.value} + {bonus} = " if bonus else "",
        "total": str(card.value + bonus),
        "falls": falls,
    }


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
