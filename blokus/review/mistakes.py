"""The moves that cost something, and what they cost in words."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blokus import rules
from blokus.drawing import context
from blokus.engine.chances import chance
from blokus.models import Review
from blokus.rules import PIECES, Placement, State

# On the scale of values, where a close win and a close loss lie more than 1 apart.
NOTICEABLE_COST, _GRAVE_COST = 0.06, 0.2
_COSTLIEST = 3
# Smaller differences are not worth a sentence.
_NOTICEABLE_SQUARES = 3


class Mistake(NamedTuple):
    # The move's number, and the position before it.
    ply: int
    state: State
    seat: int
    played: Placement
    better: Placement
    # The mover's values, before and after.
    before: float
    after: float
    # The position when the mover's next turn came, or the match ended.
    later: State

    @property
    def cost(self) -> float:
        return self.before - self.after

    @property
    def is_grave(self) -> bool:
        return self.cost >= _GRAVE_COST


def found_by(review: Review, history: list[State]) -> list[Mistake]:
    """In the order of play."""
    found = []
    for ply in range(1, len(review.opinions)):
        (before, best), (after, _best) = review.opinions[ply - 1 : ply + 1]
        seat, played = history[ply].placed[-1]
        before, after = (-before, -after) if seat else (before, after)
        if before - after >= NOTICEABLE_COST and (better := rules.parse(best)) != played:
            later = next((state for state in history[ply:] if state.turn == seat), history[-1])
            found.append(Mistake(ply, history[ply - 1], seat, played, better, before, after, later))
    return found


def costliest(found: list[Mistake], seat: int) -> list[Mistake]:
    own = (mistake for mistake in found if mistake.seat == seat)
    return sorted(own, key=lambda mistake: -mistake.cost)[:_COSTLIEST]


def worth_retrying(found: list[Mistake], seat: int) -> list[Mistake]:
    worst = costliest(found, seat)
    return [each for each in found if each.seat == seat and (each.is_grave or each in worst)]


def percent(value: float, state: State) -> int:
    return round(100 * chance(value, len(state.placed)))


def chances_in_words(mistake: Mistake) -> str:
    before, after = (percent(value, mistake.state) for value in (mistake.before, mistake.after))
    if before == after:
        text = _("The chance of winning stayed near %(before)d%%, but the move cost squares.")
    else:
        text = _("The chance of winning fell from %(before)d%% to %(after)d%%.")
    return text % {"before": before, "after": after}


def changes_in_words(mistake: Mistake) -> Iterator[str]:
    """What the board shows, beside the board after the better move."""
    own, other = mistake.seat, 1 - mistake.seat
    played, better = (rules.apply(mistake.state, m) for m in (mistake.played, mistake.better))
    sizes = {"played": mistake.played.mask.bit_count(), "better": mistake.better.mask.bit_count()}
    if sizes["played"] < sizes["better"]:
        yield _("It placed a piece of size %(played)d, where one of %(better)d was best.") % sizes
    if (lost := _room(better, own) - _room(played, own)) >= _NOTICEABLE_SQUARES:
        yield _("It kept %(count)d fewer squares in reach than the best move.") % {"count": lost}
    if (lost := _corners(better, own) - _corners(played, own)) > 0:
        yield ngettext(
            "It left %(count)d corner fewer to play from.",
            "It left %(count)d corners fewer to play from.",
            lost,
        ) % {"count": lost}
    if (given := _room(played, other) - _room(better, other)) >= _NOTICEABLE_SQUARES:
        yield _("It left the opponent %(count)d more squares in reach.") % {"count": given}
    if (
        stuck := _fitting(mistake.state, own)
        - _fitting(mistake.later, own)
        - {mistake.played.piece}
    ):
        yield ngettext(
            "By the next turn, the piece %(names)s no longer fitted anywhere.",
            "By the next turn, the pieces %(names)s no longer fitted anywhere.",
            len(stuck),
        ) % {"names": ", ".join(PIECES[piece].name for piece in sorted(stuck, reverse=True))}


def _room(state: State, seat: int) -> int:
    return context.reach(tuple(state.fits(seat))).bit_count()


def _corners(state: State, seat: int) -> int:
    return (state.anchors(seat) & context.reach(tuple(state.fits(seat)))).bit_count()


def _fitting(state: State, seat: int) -> set[int]:
    return {turned.piece for turned, _origins in state.fits(seat)}
