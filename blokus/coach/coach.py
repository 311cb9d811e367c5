"""Blokus Duo's coach, as the portal sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from blokus import rules
from blokus.coach import drill, lessons, virtues, wording
from blokus.coach.faults import MISTAKE
from blokus.puzzles import puzzle
from blokus.puzzles.exercise import Ending
from blokus.puzzles.jobs import set_missed_wins
from blokus.puzzles.models import MissedWin
from blokus.rules import Placement, State
from gameportal.coach import Choice, Coach, Exercise, Lesson
from gameportal.core.coaching import Judgement, Mark, Remark
from gameportal.core.rating import Skill
from gameportal.core.rules import Json, states
from gameportal.core.strength import Ladder, Rung

# docs/learning.md has the command that measured them.
_RUNGS = (
    Rung(0.1, 323, 2.4, 13.9),
    Rung(0.5, 406, 1.5, 13.9),
    Rung(1, 500, 1.7, 13.3),
    Rung(1.5, 641, 2.7, 13.8),
    Rung(2, 784, 2.9, 14.2),
    Rung(2.5, 948, 3.0, 12.8),
    Rung(3, 1140, 3.0, 11.5),
    Rung(3.5, 1306, 3.5, 10.3),
    Rung(4, 1511, 4.1, 9.1),
    Rung(4.5, 1693, 4.0, 8.1),
    Rung(5, 1910, 3.8, 7.1),
    Rung(5.5, 2096, 3.4, 6.2),
    Rung(6, 2264, 3.0, 5.4),
    Rung(6.5, 2433, 3.4, 4.7),
    Rung(7, 2625, 2.9, 4.1),
    Rung(7.5, 2807, 2.1, 3.3),
    Rung(8, 3019, 3.0, 3.1),
    Rung(9, 3286, 3.8, 3.5),
)


class BlokusCoach(Coach):
    rules = rules
    ladder = Ladder(_RUNGS, newcomer=Skill(500, 500))
    ideas = wording.IDEAS
    sentences = wording.SENTENCES
    mistake = MISTAKE
    wide_lead = 15
    lead_name = _("The expected lead, in squares")
    loss_name = _("Squares lost for each move")
    basics = 3
    plain_hint = _("Play from the ring.")

    @cached_property
    def lessons(self) -> Mapping[str, Lesson]:  # type: ignore[override]
        return lessons.made_from(self.drills, self.puzzles)

    @cached_property
    def drills(self) -> Sequence[Exercise]:  # type: ignore[override]
        return [self._as_choice(each) for each in drill.shipped()]

    @cached_property
    def puzzles(self) -> Sequence[Exercise]:  # type: ignore[override]
        return [Ending(each) for each in puzzle.shipped()]

    def judge(self, state: State, action: Placement, better: Placement | None = None) -> Judgement:
        # Imported late: numba would add 135 MB to every web process.
        from blokus.coach import measuring

        return measuring.judge(state, action, better)

    def point_of(self, view: State, action: Placement, idea: str = "") -> Remark:
        return virtues.of(view, action, idea)

    def describe_cost(self, cost: float) -> str:
        squares = round(cost)
        return ngettext("%(count)d square", "%(count)d squares", squares) % {"count": squares}

    def setup_from(self, setup: Json, actions: Sequence[str], seat: int) -> Json:
        *_, state = states(rules, setup, actions)
        return (
            {"placed": rules.dump(state)["placed"], "turn": state.turn or 0} if state.placed else {}
        )

    def own_puzzles(self, player_id: int) -> Mapping[str, Exercise]:
        missed = MissedWin.objects.filter(player=player_id).order_by("-pk")
        return {each.code: Ending(puzzle.Puzzle(**each.puzzle)) for each in missed}

    def own_puzzle(self, key: str) -> Exercise | None:
        missed = MissedWin.objects.filter(code=key).select_related("match").first()
        return Ending(puzzle.Puzzle(**missed.puzzle), missed) if missed else None

    def after_review(self, match_id: int, player_id: int | None) -> None:
        set_missed_wins.add(match_id, player_id=player_id, key=str(match_id))

    def _as_choice(self, found: drill.Drill) -> Choice:
        point = Remark(found.idea, [Mark(*mark) for mark in found.marks])
        return Choice(self, found.start, found.seat, found.right.split(), point, 1 - found.ease)
