"""What the mover can force in this turn, whatever the cards are that they cannot see.

It needs no engine. Decks that are nearly empty, and the rule against stalling, are left out.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar, cast

from cardbattle import rules
from cardbattle.coach.choices import distinct, margin
from cardbattle.rules import PACK, Action, Attack, Card, EndTurn, State, View
from cardbattle.rules.actions import SLOTS
from cardbattle.rules.secrecy import unseen

# How a card fares against each of some rivals: 1, 0 or -1.
Kind = tuple[int, ...]
Item = TypeVar("Item")

_QUICK = 500
_SIGNS = {(one, other): max(min(margin(one, other), 1), -1) for one in PACK for other in PACK}


class Goal(StrEnum):
    WIN = "win"
    # To be sure of another turn, or to win.
    SURVIVE = "survive"


class TooHardError(Exception):
    pass


class Proof:
    """Each face-down card multiplies the work, so past `most` positions it raises TooHardError."""

    def __init__(self, goal: Goal, most: float = math.inf) -> None:
        self.goal, self._most = goal, most
        self.known: dict[Any, bool] = {}

    def sound_actions(self, view: View) -> Iterator[Action]:
        """The likeliest to end the turn soon come first."""
        return (action for action in reversed(distinct(view)) if self.is_sound(view, action))

    def can_reach(self, view: View) -> bool:
        if view.outcome:
            return True
        if self.goal == Goal.WIN and view.sides[1 - view.turn.seat].standing > len(SLOTS):
            return False
        if (key := (view.sides, view.turn)) not in self.known:
            if len(self.known) > self._most:
                raise TooHardError
            self.known[key] = any(self.sound_actions(view))
        return self.known[key]

    def is_sound(self, view: View, action: Action) -> bool:
        if isinstance(action, EndTurn):
            return self.goal == Goal.SURVIVE and not may_lose_next_turn(view)
        return all(self.can_reach(after) for _card, after in outcomes(view, action))


def keeps(goal: Goal, view: View, action: Action) -> bool | None:
    """Whether the action keeps the goal sure, or None if that is not quick to tell."""
    try:
        return Proof(goal, _QUICK).is_sound(view, action)
    except TooHardError:
        return None


def outcomes(view: View, action: Action) -> Iterator[tuple[Card | None, View]]:
    """For an attack on a face-down card, one for each kind of card that it could be. The end of
    the turn has none, since it leads to a card that nobody has seen."""
    seat = view.turn.seat
    own, enemy = view.sides[seat], view.sides[1 - seat]
    target = enemy.zone[action.target] if isinstance(action, Attack) else None
    if isinstance(action, EndTurn):
        return
    if not isinstance(action, Attack) or not target or target.face_up:
        yield None, _applied(view, action)
        return
    held = [*own.hand, *(fighter.card for fighter in own.zone if fighter)]
    for card in {_kind(card, cast(list[Card], held)): card for card in unseen(enemy)}.values():
        yield card, _applied(with_card(view, action.target, card), action)


def with_card(view: View, slot: int, card: Card) -> View:
    """As if the enemy's card in that slot were this one."""
    seat = view.turn.seat
    own, enemy = view.sides[seat], view.sides[1 - seat]
    zone = tuple(f._replace(card=card) if f and n == slot else f for n, f in enumerate(enemy.zone))
    enemy = enemy._replace(zone=zone)
    return view._replace(sides=(enemy, own) if seat else (own, enemy))


def may_lose_next_turn(view: View) -> bool:
    """If the mover ends the turn now, and the enemy has the best cards that it could have."""
    own, enemy = view.sides[view.turn.seat], view.sides[1 - view.turn.seat]
    if view.turn.number == 0:
        return False
    mine = [(cast(Card, f.card), f.in_attack) for f in own.zone if f]
    rivals = [card for card, _in_attack in mine]
    attackers = [
        _kind(f.card, rivals) if isinstance(f.card, Card) else None for f in enemy.zone if f
    ]
    if own.standing > len(attackers) + 1:
        return False
    # No more than four cards can attack in a turn, so more of one kind make no difference.
    counts = Counter(_kind(card, rivals) for card in unseen(enemy))
    kinds = tuple(sorted(kind for kind, count in counts.items() for _ in range(min(count, 4))))
    targets = tuple((index, in_attack) for index, (_card, in_attack) in enumerate(mine))
    return _breaks(
        own.standing, targets, tuple(attackers), len(SLOTS) - len(attackers), True, kinds
    )


@lru_cache(maxsize=20_000)
def _breaks(
    barriers: int,
    targets: tuple[tuple[int, bool], ...],
    attackers: tuple[Kind | None, ...],
    room: int,
    may_place: bool,
    kinds: tuple[Kind, ...],
) -> bool:
    """A target is its place in a `Kind`, and whether it is in attack. An attacker that is None
    may be of any of `kinds`."""
    if not barriers or barriers > len(attackers) + may_place:
        return not barriers
    if may_place and room:
        return _breaks(barriers, targets, (*attackers, None), room - 1, False, kinds)
    if not targets:
        return len(attackers) >= barriers
    for attacker in set(attackers):
        others = _without(attackers, attacker)
        for kind in set(kinds) if attacker is None else [attacker]:
            rest = _without(kinds, kind) if attacker is None else kinds
            for place, in_attack in targets:
                lead, is_tie = kind[place], in_attack and kind[place] == 0
                left = _without(targets, (place, in_attack)) if lead > 0 or is_tie else targets
                # Even a lost fight may help, by making room for a card from the hand.
                freed, fallen = room + (lead < 0 or is_tie), in_attack and lead > 0
                if _breaks(barriers - fallen, left, others, freed, may_place, rest):
                    return True
    return False


def _without(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _kind(card: Card, rivals: Sequence[Card]) -> Kind:
    return tuple([_SIGNS[card, rival] for rival in rivals])


def _applied(view: View, action: Action) -> View:
    """Until the turn ends, the rules touch no hidden card but the one that is attacked."""
    after = rules.apply(cast(State, view), action)
    return View(view.seat, after.sides, after.turn, after.events, after.outcome)
