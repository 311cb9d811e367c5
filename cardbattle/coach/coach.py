"""BattleCard's coach, as the portal sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import SystemRandom

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cardbattle import rules, words
from cardbattle.coach import lessons, puzzle, virtues, wording
from cardbattle.coach.exercise import SureTurn
from cardbattle.coach.faults import MISTAKE
from cardbattle.coach.proof import Goal
from cardbattle.rules import Action, State, View
from cardbattle.rules.redeal import dealt_afresh
from gameportal.coach import Coach, Exercise, Lesson
from gameportal.core.coaching import Judgement, Remark
from gameportal.core.rating import Skill
from gameportal.core.rules import Json
from gameportal.core.strength import Ladder, Rung

# docs/learning.md has the command that measured them.
_RUNGS = (
    Rung(0.1, 171, 0.5, 3.3),
    Rung(0.5, 344, 0.6, 3.4),
    Rung(0.8, 445, 0.8, 3.4),
    Rung(1, 500, 0.9, 3.1),
    Rung(2, 665, 0.8, 2.9),
    Rung(3, 737, 0.5, 3.4),
    Rung(4, 779, 0.4, 3.7),
)


class CardCoach(Coach):
    rules = rules
    ladder = Ladder(_RUNGS, newcomer=Skill(500, 200))
    ideas = wording.IDEAS
    sentences = wording.SENTENCES
    mistake = MISTAKE
    wide_lead = 50
    lead_name = _("The chance of winning, above or below even, with both hands known")
    loss_name = _("Chance lost for each move (%)")
    has_luck = True
    basics = 3
    drills = ()

    @cached_property
    def lessons(self) -> Mapping[str, Lesson]:  # type: ignore[override]
        return lessons.made_for(self)

    @cached_property
    def puzzles(self) -> Sequence[Exercise]:  # type: ignore[override]
        return [SureTurn(each.start, Goal(each.goal), each.level) for each in puzzle.shipped()]

    def judge(self, state: State, action: Action, better: Action | None = None) -> Judgement:
        # Imported late: numba would add 135 MB to every web process.
        from cardbattle.coach import measuring

        return measuring.judge(state, action, better)

    def point_of(self, view: View, action: Action, idea: str = "") -> Remark | None:
        return virtues.of(view, action, idea)

    def advise(self, view: View, action: Action) -> str:
        return words.advice(view, action)

    def recall(self, view: View, action: Action) -> str:
        return gettext("Chosen: %(played)s") % {"played": words.advice(view, action)}

    def describe_cost(self, cost: float) -> str:
        return gettext("%(points)d%% chance") % {"points": round(cost)}

    def setup_from(self, setup: Json, actions: Sequence[str], seat: int) -> Json:
        return dealt_afresh(setup, actions, seat, SystemRandom())
