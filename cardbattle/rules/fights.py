"""What happens when two cards meet."""

from dataclasses import dataclass

from cardbattle.rules.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card

# (a suit, its opponent): what the first adds to its value, whichever side attacks.
SUIT_BONUSES = {
    (CLUBS, SPADES): 6,
    (SPADES, DIAMONDS): 4,
    (SPADES, HEARTS): 2,
    (HEARTS, CLUBS): 2,
    (DIAMONDS, CLUBS): 4,
}


def bonus(card: Card, against: Card) -> int:
    return SUIT_BONUSES.get((card.suit, against.suit), 0)


@dataclass(frozen=True, slots=True)
class Fight:
    attacker: Card
    target: Card
    target_in_attack: bool

    @property
    def attacker_bonus(self) -> int:
        return bonus(self.attacker, self.target)

    @property
    def target_bonus(self) -> int:
        return bonus(self.target, self.attacker)

    @property
    def attacker_total(self) -> int:
        return self.attacker.value + self.attacker_bonus

    @property
    def target_total(self) -> int:
        return self.target.value + self.target_bonus

    @property
    def margin(self) -> int:
        """Positive when the attacker wins."""
        return self.attacker_total - self.target_total

    @property
    def attacker_falls(self) -> bool:
        return self.margin <= 0 if self.target_in_attack else self.margin < 0

    @property
    def target_falls(self) -> bool:
        return self.margin >= 0 if self.target_in_attack else self.margin > 0

    @property
    def barrier_falls(self) -> bool:
        return self.target_in_attack and self.margin > 0
