"""The 52 cards, and the stand-in for one that a viewer may not see."""

from dataclasses import dataclass
from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = "C", "D", "H", "S"
SUIT_SIGNS = {CLUBS: "♣", DIAMONDS: "♦", HEARTS: "♥", SPADES: "♠"}


class Card(NamedTuple):
    value: int
    suit: str

    @property
    def rank(self) -> str:
        return RANKS[self.value - 1]

    @property
    def code(self) -> str:
        return self.rank + self.suit

    @property
    def short(self) -> str:
        """The same in every language."""
        return self.rank + SUIT_SIGNS[self.suit]


@dataclass(frozen=True, slots=True)
class Hidden:
    """The back of a card. It has no rank or suit, so nothing can print one by accident."""


HIDDEN = Hidden()
Face = Card | Hidden

PACK = tuple(Card(value, suit) for suit in SUITS for value in range(1, len(RANKS) + 1))
CARD_BY_CODE = {card.code: card for card in PACK}
