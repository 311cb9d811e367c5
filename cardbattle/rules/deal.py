"""Shuffling, dealing, and the seal that shows a deal was not changed afterwards."""

import hashlib
from functools import reduce
from random import Random

from cardbattle.rules.actions import parse
from cardbattle.rules.cards import CARD_BY_CODE, PACK, Card
from cardbattle.rules.play import apply
from cardbattle.rules.state import BARRIERS, HAND_SIZE, Side, State
from gameportal.core.rules import SEATS, Json


def new_setup(rng: Random) -> Json:
    decks = [[card.code for card in rng.sample(PACK, len(PACK))] for _ in SEATS]
    return {"decks": decks, "salt": rng.randbytes(16).hex()}


def start(setup: Json) -> State:
    """A match that goes on from another's position has the actions that led there as `opening`."""
    first, second = setup["decks"]
    return reduce(apply, map(parse, setup.get("opening", ())), State((_deal(first), _deal(second))))


def _deal(codes: list[str]) -> Side[Card]:
    cards = tuple(CARD_BY_CODE[code] for code in codes)
    dealt = BARRIERS + HAND_SIZE
    return Side(cards[:BARRIERS], BARRIERS, cards[BARRIERS:dealt], cards[dealt:])


def seal(setup: Json) -> str:
    """SHA-256 of `SALT:AC,2H,...:10D,KS,...`, or "" for a deal that has no salt."""
    if not setup.get("salt"):
        return ""
    sealed = ":".join([setup["salt"], *(",".join(deck) for deck in setup["decks"])])
    return hashlib.sha256(sealed.encode()).hexdigest()
