"""The middle of the felt: the fight that has just happened, or else the latest turn in full."""

from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cardbattle import words
from cardbattle.drawing.markup import card_html
from cardbattle.rules import HIDDEN, Card, Face, View
from cardbattle.rules.events import BrokeBarrier, EndedTurn, Event, Fought, Placed, Switched
from gameportal.games import Scene


class Contender(NamedTuple):
    card: str
    # Under the card: its value and its bonus, if it has one.
    sum: str
    total: int
    falls: bool


class ShownFight(NamedTuple):
    was_face_down: bool
    attacker: str
    cards: tuple[Contender, Contender]
    consequence: str


class Chip(NamedTuple):
    """A card in miniature."""

    marks: str
    text: str = ""
    bonus: int = 0


class Step(NamedTuple):
    chips: tuple[Chip, ...]
    caption: str
    sentence: str


class Recap(NamedTuple):
    name: str
    steps: tuple[Step, ...]


_FALLEN_BARRIER = Chip("bricks falls")


def fight(scene: Scene[View]) -> ShownFight | None:
    events = scene.view.events
    if not (events and isinstance(last := events[-1], Fought)):
        return None
    fought = last.fight
    attacker = _contender(fought.attacker, fought.attacker_bonus, fought.attacker_falls)
    target = _contender(fought.target, fought.target_bonus, fought.target_falls)
    name = scene.names[last.seat]
    return ShownFight(last.was_face_down, name, (attacker, target), words.consequence(fought))


def recap(scene: Scene[View]) -> Recap | None:
    if not (events := scene.view.events):
        return None
    seat = events[-1].seat
    # The seats alternate, so the latest turn is the last run of one seat's actions.
    start = max((n + 1 for n, event in enumerate(events) if event.seat != seat), default=0)
    steps = tuple(_step(event) for event in events[start:] if not isinstance(event, EndedTurn))
    return Recap(scene.names[seat], steps)


def _contender(card: Card, bonus: int, falls: bool) -> Contender:
    addition = f"{card.value} + {bonus}" if bonus else ""
    return Contender(card_html(card, "", get_language()), addition, card.value + bonus, falls)


def _step(event: Event) -> Step:
    chips: tuple[Chip, ...]
    match event:
        case Placed(card=card, in_attack=in_attack):
            # Even its owner sees a face-down card's back, as on the table.
            chips = (_chip(card if in_attack else HIDDEN),)
            caption = _("in attack") if in_attack else _("in defence")
        case Switched(card=card, in_attack=in_attack):
            chips, caption = (_chip(card),), _("to attack") if in_attack else _("to defence")
        case BrokeBarrier(card=card):
            chips, caption = (_chip(card), _FALLEN_BARRIER), _("barrier")
        case _:
            assert isinstance(event, Fought)
            fight = event.fight
            chips = (
                _chip(fight.attacker, fight.attacker_bonus, falls=fight.attacker_falls),
                _chip(fight.target, fight.target_bonus, falls=fight.target_falls),
                *[_FALLEN_BARRIER] * fight.barrier_falls,
            )
            caption = f"{fight.attacker_total} : {fight.target_total}"
    return Step(chips, caption, words.describe(event))


def _chip(card: Face, bonus: int = 0, *, falls: bool = False) -> Chip:
    if isinstance(card, Card):
        return Chip(f"suit-{card.suit}{' falls' * falls}", card.short, bonus)
    return Chip("face-down", "?")
