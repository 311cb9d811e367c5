"""Values a decision by what its maker could see, and luck by what both held. It loads numba.

The unit is a point: one game in a hundred.
"""

import zlib
from dataclasses import replace

from cardbattle import rules
from cardbattle.coach import faults, virtues
from cardbattle.coach.choices import distinct, is_same
from cardbattle.coach.faults import MISTAKE
from cardbattle.engine import futures
from cardbattle.rules import Action, EndTurn, State, View
from gameportal.core.coaching import Judgement, Remark

# A rival is chosen on some deals and measured on others, lest its luck count as merit.
_CHOOSING_DEALS, _MEASURING_DEALS = 150, 800
_GRAPH_DEALS, _LUCK_DEALS = 300, 1000


def judge(state: State, played: Action, better: Action | None = None) -> Judgement:
    """With no `better` to compare it to, it is for a review, and has the lead and the luck too."""
    judged = decision(rules.view(state, state.turn.seat), played, better)
    if better:
        return judged
    after = rules.apply(state, played)
    lead = _chance(_open_hands(after), judged.seat, _GRAPH_DEALS, seed=3) - 50
    return replace(judged, lead=round(lead, 1), luck=luck_of(state, played, after))


def decision(view: View, played: Action, better: Action | None = None) -> Judgement:
    # A try can fail for less than a mistake, and must then be told why.
    merit, least = 0.0, MISTAKE / 2 if better else MISTAKE
    if better is None:
        deals = futures.deals(view, _CHOOSING_DEALS, seed=1)
        found = {action: futures.chance_after(deals, action) for action in distinct(view)}
        better = max(found, key=found.__getitem__)
        merit = 100 * (found[better] - sum(found.values()) / len(found))
    cost = 0.0
    if not is_same(played, better):
        deals = futures.deals(view, _MEASURING_DEALS, seed=2)
        cost = max(
            100 * (futures.chance_after(deals, better) - futures.chance_after(deals, played)), 0
        )
    better, cost = better if cost else played, round(cost, 1)
    fault, virtue = Remark(), Remark()
    if cost >= least:
        fault = faults.of(view, played, better)
        virtue = virtues.of(view, better, fault.idea) or virtue
    written = rules.notate(played), rules.notate(better)
    return Judgement(
        view.turn.seat, written[0], 0, written[1], cost, round(merit - cost, 1), fault, virtue
    )


def luck_of(before: State, played: Action, after: State) -> tuple[float, float]:
    """For each seat, what the cards that it has just been dealt are worth beside those that it
    might have been. So its mean is 0, however well the chances are estimated."""
    # Each position has its own, or one sample's error would be in every game.
    luck, seed = [0.0, 0.0], zlib.crc32(repr(before.sides).encode())
    if not (before.turn.number or before.events):
        neither, first, both = (
            _chance(_open_hands(before, seats), 0, _LUCK_DEALS, seed)
            for seats in ((), (0,), (0, 1))
        )
        luck = [first - neither, first - both]
    if isinstance(played, EndTurn) and not after.outcome:
        seat = after.turn.seat
        if after.sides[seat].hand != before.sides[seat].hand:
            usual = _chance(_open_hands(before), seat, _LUCK_DEALS, seed, played)
            luck[seat] += _chance(_open_hands(after), seat, _LUCK_DEALS, seed) - usual
    return round(luck[0], 1), round(luck[1], 1)


def _open_hands(state: State, seats: tuple[int, ...] = (0, 1)) -> View:
    """What those seats know between them."""
    first, second = (
        rules.view(state, seat if seat in seats else None).sides[seat] for seat in (0, 1)
    )
    return View(None, (first, second), state.turn, (), state.outcome)


def _chance(view: View, seat: int, deals: int, seed: int, first: Action | None = None) -> float:
    return 100 * futures.final_chance(futures.deals(view, deals, seed), seat, first)
