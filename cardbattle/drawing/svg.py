"""A whole view as one picture."""

from collections.abc import Iterator

from cardbattle.drawing import faces
from cardbattle.rules import Card, Face, Side, View

_WIDTH, _HEIGHT = 400, 356


def picture(view: View) -> str:
    cards = "".join(
        card for seat, side in enumerate(view.sides) for card in _side(side, is_far=seat == 1)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" role="img"><title>BattleCard</title>'
        f'<defs>{faces.DEFINITIONS}</defs><rect width="100%" height="100%" rx="12" fill="#1d6048"/>'
        f"{cards}</svg>"
    )


def _side(side: Side[Face], *, is_far: bool) -> Iterator[str]:
    """The cards in play are the largest, so that they can be read across a room."""
    edge, zone = (8, 60) if is_far else (306, 184)
    for index, card in enumerate(side.barriers[: side.standing]):
        yield _card(card, "barrier", f"translate({10 + 34 * index} {edge}) scale(.6)")
    for index, card in enumerate(side.hand):
        yield _card(card, "hand", f"translate({360 - 34 * index} {edge}) scale(.6)")
    for slot, fighter in enumerate(side.zone):
        if fighter:
            turn = "" if fighter.in_attack else " rotate(90 25 35)"
            yield _card(
                fighter.card, "defence", f"translate({34 + 126 * slot} {zone}) scale(1.6){turn}"
            )


def _card(card: Face, back: str, transform: str) -> str:
    if isinstance(card, Card):
        return f'<g data-card="{card.code}" transform="{transform}">{faces.face(card)}</g>'
    return f'<g transform="{transform}">{faces.back(back)}</g>'
