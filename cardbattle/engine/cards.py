"""Cards as numbers, from the lowest value to the highest, and sets of cards as bits."""

from collections.abc import Iterable

import numpy as np

from cardbattle.rules import PACK, Card, Face, Fight
from gameportal.core.compiler import inner

CARDS = tuple(sorted(PACK))
CARD_COUNT = len(CARDS)
NO_CARD, UNKNOWN = -1, -2
_NUMBERS = {card: number for number, card in enumerate(CARDS)}


def number_of(face: Face) -> int:
    return _NUMBERS[face] if isinstance(face, Card) else UNKNOWN


def set_of(faces: Iterable[Face]) -> int:
    """Hidden cards are left out."""
    return sum(1 << _NUMBERS[face] for face in faces if isinstance(face, Card))


ALL_CARDS = set_of(CARDS)
# By how much the first card beats the second, whichever of them attacks.
MARGINS = np.array([[Fight(one, other, True).margin for other in CARDS] for one in CARDS], np.int8)
# For each card, the set that it beats and the set that beats it.
WEAKER = (MARGINS > 0) @ (1 << np.arange(CARD_COUNT))
STRONGER = (MARGINS < 0) @ (1 << np.arange(CARD_COUNT))


@inner
def size(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count
