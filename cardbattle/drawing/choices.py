"""What the mover may do with each of their cards, and why not. The browser only shows these."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from cardbattle import words
from cardbattle.rules import Card, Face, Fight, Fighter, View, legality
from cardbattle.rules.actions import SLOTS


class Choice(NamedTuple):
    label: str
    # In the record's notation. `{card}` and `{slot}` are filled in by what the player picks.
    action: str
    # Where the slot is to be picked, if one is needed, and what to tell the player.
    aims_at: str = ""
    prompt: str = ""


class Menu(NamedTuple):
    # `hand`, or the number of a slot.
    source: str
    choices: tuple[Choice, ...]
    reason: str = ""


class Forecast(NamedTuple):
    source: str
    totals: str
    text: str
    tone: str


def menus(view: View) -> tuple[Menu, ...]:
    zone = view.sides[view.turn.seat].zone
    return _hand_menu(view), *(_fighter_menu(view, s, f) for s in SLOTS if (f := zone[s]))


def _hand_menu(view: View) -> Menu:
    if fault := legality.placing_fault(view):
        return Menu("hand", (), legality.FAULTS[fault].render(_))
    prompt = _("Choose an empty slot.")
    return Menu(
        "hand",
        (
            Choice(_("In attack"), "place {card} attack {slot}", "empty", prompt),
            Choice(_("In defence"), "place {card} defence {slot}", "empty", prompt),
        ),
    )


def _fighter_menu(view: View, slot: int, fighter: Fighter[Face]) -> Menu:
    number, choices = str(slot + 1), []
    cannot_attack = legality.attacking_fault(fighter, view.turn)
    cannot_switch = legality.switching_fault(fighter)
    if not cannot_attack and any(view.sides[1 - view.turn.seat].zone):
        prompt = _("Choose which of their cards to attack.")
        choices.append(Choice(_("Attack a card"), f"attack {number} {{slot}}", "enemy", prompt))
    elif not cannot_attack:
        choices.append(Choice(_("Attack a barrier"), f"barrier {number}"))
    if not cannot_switch:
        choices.append(Choice(_("Change position"), f"switch {number}"))
    faults = [cannot_attack] if choices else [cannot_attack, cannot_switch]
    reasons = (legality.FAULTS[fault].render(_) for fault in dict.fromkeys(faults) if fault)
    return Menu(number, tuple(choices), " ".join(reasons))


def forecasts(view: View, target: Fighter[Face]) -> tuple[Forecast, ...]:
    """What each of the mover's cards that may attack would do to the target."""
    if not isinstance(target.card, Card):
        return ()
    fights = [
        (str(slot + 1), Fight(fighter.card, target.card, target.in_attack))
        for slot, fighter in enumerate(view.sides[view.turn.seat].zone)
        if fighter
        and isinstance(fighter.card, Card)
        and not legality.attacking_fault(fighter, view.turn)
    ]
    return tuple(
        Forecast(
            source,
            f"{fight.attacker_total} : {fight.target_total}",
            words.forecast(fight),
            "good" if fight.margin > 0 else "bad" if fight.attacker_falls else "even",
        )
        for source, fight in fights
    )
