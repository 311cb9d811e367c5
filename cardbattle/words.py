"""Cards, actions and fights in the viewer's language."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cardbattle.rules import Action, Attack, AttackBarrier, Card, Face, Fight, Place, Switch
from cardbattle.rules.events import BrokeBarrier, Event, Fought, Placed, Switched

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def short(card: Card) -> str:
    return card.rank + SUIT_SIGNS[card.suit]


def suit_name(suit: str) -> str:
    return {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}[suit]


def spoken(card: Face) -> str:
    if not isinstance(card, Card):
        return _("Face-down card")
    ranks = {1: _("Ace"), 11: _("Jack"), 12: _("Queen"), 13: _("King")}
    names = {"rank": ranks.get(card.value, card.rank), "suit": suit_name(card.suit)}
    return _("%(rank)s of %(suit)s") % names


def consequence(fight: Fight) -> str:
    names = {"attacker": short(fight.attacker), "target": short(fight.target)}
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
            return _("placed %(card)s in attack") % {"card": short(card)}
        case Placed(card=Card() as card):
            return _("placed %(card)s face down") % {"card": short(card)}
        case Placed():
            return _("placed a card face down")
        case Switched(card=card, in_attack=in_attack):
            text = _("turned %(card)s to attack") if in_attack else _("turned %(card)s to defence")
            return text % {"card": short(card)}
        case BrokeBarrier(card=card):
            return _("broke a barrier with %(card)s") % {"card": short(card)}
        case Fought(fight=fight):
            return _(
                "attacked %(target)s with %(attacker)s, %(for)d to %(against)d. %(result)s"
            ) % {
                "target": short(fight.target),
                "attacker": short(fight.attacker),
                "for": fight.attacker_total,
                "against": fight.target_total,
                "result": consequence(fight),
            }
    return _("ended the turn")


def advice(action: Action) -> str:
    match action:
        case Place(card, in_attack, _slot):
            text = _("Place %(card)s in attack.") if in_attack else _("Place %(card)s in defence.")
            return text % {"card": short(card)}
        case Attack(slot, target):
            slots = {"own": slot + 1, "enemy": target + 1}
            return _("Attack their slot %(enemy)d from your slot %(own)d.") % slots
        case AttackBarrier(slot):
            return _("Attack a barrier from slot %(slot)d.") % {"slot": slot + 1}
        case Switch(slot):
            return _("Change the position of the card in slot %(slot)d.") % {"slot": slot + 1}
    return _("End your turn.")
