"""A game so far, with other cards in the place of those that one seat has not seen."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cardbattle.rules.actions import Place, notate, parse
from cardbattle.rules.cards import CARD_BY_CODE, PACK
from cardbattle.rules.deal import new_setup, start
from cardbattle.rules.play import apply
from cardbattle.rules.secrecy import unseen, view
from gameportal.core.rules import Json


def dealt_afresh(setup: Json, actions: Sequence[str], seat: int, rng: Random) -> Json:
    """No unseen card has been in a fight, so the same actions lead to the same view."""
    state, played = start({"decks": setup["decks"]}), []
    for action in map(parse, [*setup.get("opening", ()), *actions]):
        played.append((state.turn.seat, action))
        state = apply(state, action)
    swaps = []
    for side in view(state, seat).sides:
        cards = unseen(side)
        swaps.append(
            {card: card for card in PACK}
            | dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
        )
    decks = [
        [swap[CARD_BY_CODE[code]].code for code in deck]
        for swap, deck in zip(swaps, setup["decks"], strict=True)
    ]
    opening = [
        notate(replace(a, card=swaps[by][a.card]) if isinstance(a, Place) else a)
        for by, a in played
    ]
    return new_setup(rng) | {"decks": decks, "opening": opening}
