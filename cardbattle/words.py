"""Cards, actions and fights in the viewer's language."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cardbattle.rules import (
    Action,
    Attack,
    AttackBarrier,
    Card,
    Face,
    Fight,
    Fighter,
    Place,
    Switch,
    View,
)
from cardbattle.rules.events import BrokeBarrier, Event, Fought, Placed, Switched


def suit_name(suit: str) -> str:
    return {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}[suit]


def spoken(card: Face) -> str:
    if not isinstance(card, Card):
        return _("Face-down card")
    ranks = {1: _("Ace"), 11: _("Jack"), 12: _("Queen"), 13: _("King")}
    names = {"rank": ranks.get(card.value, card.rank), "suit": suit_name(card.suit)}
    return _("%(rank)s of %(suit)s") % names


def consequence(fight: Fight) -> str:
    names = {"attacker": fight.attacker.short, "target": fight.target.short}
    if fight.barrier_falls:
        return _("%(attacker)s wins, and a barrier falls") % names
    if fight.margin:
        return _("%(winner)s wins") % {
            "winner": names["attacker" if fight.margin > 0 else "target"]
        }
    return _("A tie: both fall") if fight.target_falls else _("A tie: nothing happens")


def forecast(fight: Fight) -> str:
    """For the attacker, in few words."""
    if fight.margin > 0:
        return _("Win + barrier") if fight.barrier_falls else pgettext("forecast", "Win")
    if fight.margin < 0:
        return pgettext("forecast", "Lose")
    return _("Both fall") if fight.target_falls else _("No effect")


def describe(event: Event) -> str:
    match event:
        case Placed(card=Card() as card, in_attack=True):
            return _("placed %(card)s in attack") % {"card": card.short}
        case Placed(card=Card() as card):
            return _("placed %(card)s face down") % {"card": card.short}
        case Placed():
            return _("placed a card face down")
        case Switched(card=card, in_attack=in_attack):
            text = _("turned %(card)s to attack") if in_attack else _("turned %(card)s to defence")
            return text % {"card": card.short}
        case BrokeBarrier(card=card):
            return _("broke a barrier with %(card)s") % {"card": card.short}
        case Fought(fight=fight):
            return _(
                "attacked %(target)s with %(attacker)s, %(for)d to %(against)d. %(result)s"
            ) % {
                "target": fight.target.short,
                "attacker": fight.attacker.short,
                "for": fight.attacker_total,
                "against": fight.target_total,
                "result": consequence(fight),
            }
    return _("ended the turn")


def advice(view: View, action: Action) -> str:
    """For the seat that is to move."""
    own, enemy = (view.sides[seat].zone for seat in (view.turn.seat, 1 - view.turn.seat))
    match action:
        case Place(card, in_attack):
            text = _("Place %(card)s in attack.") if in_attack else _("Place %(card)s in defence.")
            return text % {"card": card.short}
        case Attack(slot, target):
            text = _("Attack their %(other)s with your %(card)s.")
            if not (other := _short(enemy[target])):
                text = _("Attack the face-down card in slot %(slot)d with your %(card)s.")
            return text % {"card": _short(own[slot]), "other": other, "slot": target + 1}
        case AttackBarrier(slot):
            return _("Attack a barrier with your %(card)s.") % {"card": _short(own[slot])}
        case Switch(slot) if fighter := own[slot]:
            text = (
                _("Turn your %(card)s to defence.")
                if fighter.in_attack
                else _("Turn your %(card)s to attack.")
            )
            return text % {"card": _short(fighter)}
    return _("End your turn.")


def _short(fighter: Fighter[Face] | None) -> str:
    return fighter.card.short if fighter and isinstance(fighter.card, Card) else ""
