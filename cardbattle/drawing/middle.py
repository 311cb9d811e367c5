"""The middle of the felt: the fight that has just happened, or else the latest turn in full."""

from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cardbattle import words
from cardbattle.drawing.markup import card_html
from cardbattle.rules import Card, Face, View
from cardbattle.rules.events import BrokeBarrier, EndedTurn, Event, Fought, Placed, Switched
from gameportal.display.fragments import remembered
from gameportal.games import Scene


class Contender(NamedTuple):
    html: str
    sum: str
    total: str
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


class Step(NamedTuple):
    chips: tuple[Chip, ...]
    caption: str
    sentence: str


class Recap(NamedTuple):
    name: str
    steps: tuple[Step, ...]


_FALLEN_BARRIER = Chip("bricks falls")


def html(scene: Scene[View]) -> str:
    if not (events := scene.view.events):
        return ""
    last, language = events[-1], get_language()
    name = scene.names[last.seat]
    if isinstance(last, Fought):
        return remembered("cardbattle/fight.html", _fight(last, name), language)
    # The seats alternate, so the latest turn is the last run of one seat's actions.
    start = max((n + 1 for n, event in enumerate(events) if event.seat != last.seat), default=0)
    steps = tuple(_step(event) for event in events[start:] if not isinstance(event, EndedTurn))
    return remembered("cardbattle/recap.html", Recap(name, steps), language)


def _fight(event: Fought, name: str) -> ShownFight:
    fight = event.fight
    attacker = _contender(fight.attacker, fight.attacker_bonus, fight.attacker_falls)
    target = _contender(fight.target, fight.target_bonus, fight.target_falls)
    return ShownFight(event.was_face_down, name, (attacker, target), words.consequence(fight))


def _contender(card: Card, bonus: int, falls: bool) -> Contender:
    addition = f"{card.value} + {bonus} = " if bonus else ""
    return Contender(card_html(card, "", get_language()), addition, str(card.value + bonus), falls)


def _step(event: Event) -> Step:
    chips: tuple[Chip, ...]
    match event:
        case Placed(card=card):
            chips, caption = (_chip(card),), _("placed")
        case Switched(card=card):
            chips, caption = (_chip(card),), _("turned")
        case BrokeBarrier(card=card):
            chips, caption = (_chip(card), _FALLEN_BARRIER), _("barrier")
        case _:
            assert isinstance(event, Fought)
            fight = event.fight
            chips = (
                _chip(fight.attacker, falls=fight.attacker_falls),
                _chip(fight.target, falls=fight.target_falls),
                *[_FALLEN_BARRIER] * fight.barrier_falls,
            )
            caption = f"{fight.attacker_total} : {fight.target_total}"
    return Step(chips, caption, words.describe(event))


def _chip(card: Face, *, falls: bool = False) -> Chip:
    if isinstance(card, Card):
        return Chip(f"suit-{card.suit}{' falls' * falls}", words.short(card))
    return Chip("face-down", "?")
