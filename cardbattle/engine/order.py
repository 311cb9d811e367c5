"""The order in which the network meets cards: highest first, so that slots do not matter."""

from cardbattle.engine.cards import CARD_COUNT, NO_CARD, size
from gameportal.core.compiler import Struct, inner


@inner
def highest(cards: int) -> int:
    """NO_CARD for an empty set."""
    for shift in (1, 2, 4, 8, 16, 32):
        cards |= cards >> shift
    return size(cards) - 1


@inner
def slots_in_order(side: Struct, is_own: bool) -> tuple[int, int, int]:
    """Known cards from the highest down, then the enemy's face-down ones, then empty slots."""
    first, second, third = 1, 0, 2
    if _rank(side.zone[second], is_own) > _rank(side.zone[first], is_own):
        first, second = second, first
    if _rank(side.zone[third], is_own) > _rank(side.zone[second], is_own):
        second, third = third, second
    if _rank(side.zone[second], is_own) > _rank(side.zone[first], is_own):
        first, second = second, first
    return first, second, third


@inner
def _rank(fighter: Struct, is_own: bool) -> int:
    if fighter.card == NO_CARD:
        return 0
    return int(CARD_COUNT + fighter.card) if is_own or fighter.face_up else 1
