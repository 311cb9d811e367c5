"""Whether the cards or the player decided a game. The figures are in games of a hundred."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from gameportal.core.coaching import Judgement

# Less bad luck than this is none to speak of, and to give away less is to play well.
_UNLUCKY, _WELL_PLAYED = 10, 10
# With very bad cards no mistake costs much, so the cost is also held against random play's.
_SHARE_OF_RANDOM_PLAY = 1 / 3


class Verdict(NamedTuple):
    """What moved one seat's chance from an even 50 to its result. The parts add up to that."""

    result: int
    own_cards: int
    their_cards: int
    own_mistakes: int
    their_mistakes: int
    # Not a part: whether they gave away far less than choosing at random would have.
    has_chosen_well: bool

    @property
    def luck(self) -> int:
        return self.own_cards + self.their_cards

    @property
    def rest(self) -> int:
        """Moving first, and how each side's guesses at hidden cards turned out."""
        return self.result - 50 - self.luck - self.own_mistakes - self.their_mistakes

    @property
    def sentence(self) -> str:
        """What is not play is luck here, so that includes the rest."""
        given, had_bad_cards = -self.own_mistakes, self.luck <= -_UNLUCKY
        if self.result > 50:
            if self.luck + self.rest > self.their_mistakes - given:
                return _("Luck did more for this win than play.")
            return (
                _("You won despite bad cards.")
                if had_bad_cards
                else _("You won by playing better.")
            )
        if given < _WELL_PLAYED and self.has_chosen_well:
            if had_bad_cards:
                return _("You played well, and the cards were against you.")
            return _("You played well, and luck decided it.")
        if self.luck + self.rest < -given:
            return _("Luck was against you, and mistakes made it worse.")
        return _("Your mistakes cost you more than luck did.")


def of(judgements: Sequence[Judgement], seat: int, winner: int | None) -> Verdict:
    cards = [round(sum(each.luck[side] for each in judgements)) for side in (seat, 1 - seat)]
    own, theirs = (
        sum(each.cost for each in judgements if each.seat == side) for side in (seat, 1 - seat)
    )
    at_random = sum(max(each.cost + each.merit, 0) for each in judgements if each.seat == seat)
    has_chosen_well = own <= _SHARE_OF_RANDOM_PLAY * at_random
    result = 50 if winner is None else 100 * (winner == seat)
    return Verdict(result, cards[0], -cards[1], -round(own), round(theirs), has_chosen_well)
