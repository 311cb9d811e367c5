"""Why an action was worse than another. Each idea is a test, and the first that holds is named."""

from collections.abc import Callable
from dataclasses import replace

from cardbattle.coach import marks
from cardbattle.coach.choices import share_beaten
from cardbattle.coach.deeds import HIGH, Deed
from cardbattle.coach.proof import Goal, keeps
from cardbattle.rules import Action, Attack, AttackBarrier, Card, EndTurn, Place, Switch, View
from gameportal.core.coaching import Remark

# In games of a hundred.
MISTAKE = 5


def of(view: View, played: Action, better: Action) -> Remark:
    deeds = Deed(view, played), Deed(view, better)
    remark = next(filter(None, (test(*deeds) for test in TESTS)), Remark())
    return replace(remark, marks=[*marks.of(played), *remark.marks])


def behind(view: View, played: Action, better: Action) -> Remark:
    """For an action that is known to lose the race: what it got wrong about the cards."""
    deeds = Deed(view, played), Deed(view, better)
    return next(filter(None, (test(*deeds) for test in (_suits, _fights, _defend))), Remark())


def _said(idea: str, says: str, deed: Deed, slot: int | None = None, **facts: object) -> Remark:
    """`card` is the deed's, and `other` the enemy's card in the slot, which gets a ring."""
    cards: dict[str, Card | None] = {
        "card": deed.card,
        "other": None if slot is None else deed.shown.get(slot),
    }
    named = {name: card.short for name, card in cards.items() if card}
    return Remark(idea, [] if slot is None else [marks.enemy(slot)], says, named | facts)


def _race(played: Deed, better: Deed) -> Remark | None:
    for goal in Goal:
        if (
            keeps(goal, better.view, better.action)
            and keeps(goal, played.view, played.action) is False
        ):
            return _said("race", f"missed-{goal}" if better.card else "missed-safety", better)
    return None


def _suits(played: Deed, better: Deed) -> Remark | None:
    slot, card = played.target, played.card
    if (
        card
        and slot in played.facing(lambda lead: lead <= 0)
        and card.value > played.shown[slot].value
    ):
        return _said("suits", "lost-to-a-bonus", played, slot)
    for slot in better.prey:
        if better.needs_a_bonus(slot) and slot not in played.prey:
            return _said("suits", "missed-a-bonus", better, slot)
    return None


def _order(played: Deed, better: Deed) -> Remark | None:
    if not isinstance(better.action, Attack):
        return None
    if isinstance(played.action, Place) and better.is_a_guess:
        return _said("order", "placed-first", better, better.target)
    if isinstance(played.action, Attack) and (played.prey or played.is_a_guess):
        says = "other-attacker" if played.card != better.card else "other-target"
        return _said("order", says, played, better.target if says == "other-target" else None)
    return None


def _fights(played: Deed, better: Deed) -> Remark | None:
    if played.target in played.facing(lambda lead: lead < 0):
        return _said("fights", "lost-a-fight", played, played.target)
    if isinstance(better.action, AttackBarrier) and isinstance(played.action, EndTurn | Switch):
        return _said("fights", "missed-a-barrier", better)
    missed = [slot for slot in better.prey if slot not in played.prey]
    return _said("fights", "missed-a-fight", better, missed[0]) if missed else None


def _guess(played: Deed, better: Deed) -> Remark | None:
    for deed, says in ((played, "long-shot"), (better, "no-try")):
        if deed.is_a_guess and deed.card and played.is_a_guess != better.is_a_guess:
            tenths = round(10 * share_beaten(deed.card, deed.enemy))
            return _said("guess", says, deed, deed.target, tenths=tenths)
    return None


def _traps(played: Deed, better: Deed) -> Remark | None:
    missed = [slot for slot in better.trapped if slot not in played.trapped]
    return _said("traps", "no-trap", better, missed[0]) if missed else None


def _defend(played: Deed, better: Deed) -> Remark | None:
    if better.in_attack is not False or played.in_attack is False:
        return None
    exposed = played if played.in_attack else better
    if not (played.in_attack or isinstance(better.action, Switch)):
        return None
    stronger = exposed.facing(lambda lead: lead < 0)
    return _said(
        "defend", "outgunned" if stronger else "exposed", exposed, next(iter(stronger), None)
    )


def _lead(played: Deed, better: Deed) -> Remark | None:
    card = better.card
    if not (card and better.in_attack is not None and card.value >= HIGH):
        return None
    if better.in_attack and not played.in_attack:
        return _said("lead", "held-back", better)
    if isinstance(played.action, Place) and played.action.card.value < card.value:
        return _said("lead", "too-low", better, played=played.action.card.short)
    return None


TESTS: tuple[Callable[[Deed, Deed], Remark | None], ...] = (
    _race,
    _suits,
    _order,
    _fights,
    _guess,
    _traps,
    _defend,
    _lead,
)
