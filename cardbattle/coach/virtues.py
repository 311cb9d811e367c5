"""What a good action does, as far as a test on the mover's view can tell."""

from collections.abc import Iterator

from cardbattle.coach import marks
from cardbattle.coach.deeds import HIGH, Deed
from cardbattle.coach.proof import Goal, keeps
from cardbattle.rules import Action, View
from gameportal.core.coaching import Remark


def of(view: View, action: Action, idea: str = "") -> Remark | None:
    """`idea`, if that holds."""
    found = list(_all_of(Deed(view, action)))
    return next((remark for remark in found if remark.idea == idea), found[0] if found else None)


def _all_of(deed: Deed) -> Iterator[Remark]:
    if keeps(Goal.WIN, deed.view, deed.action):
        yield Remark("race")
    for slot in deed.prey:
        yield Remark("suits" if deed.needs_a_bonus(slot) else "fights", [marks.enemy(slot)])
    if deed.is_a_guess and deed.target is not None:
        yield Remark("guess", [marks.enemy(deed.target)])
    for slot in deed.trapped:
        yield Remark("traps", [marks.enemy(slot)])
    if deed.in_attack is False:
        yield Remark("defend")
    if deed.in_attack and deed.card and deed.card.value >= HIGH:
        yield Remark("lead")
    if (
        deed.target is not None
        and len([f for f in deed.view.sides[deed.view.turn.seat].zone if f]) > 1
    ):
        yield Remark("order")
