"""A turn to play out, in which every action must keep the goal sure."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from cardbattle import rules
from cardbattle.coach import faults, marks, proof
from cardbattle.coach.proof import Goal, Proof
from cardbattle.coach.wording import SENTENCES
from cardbattle.rules import Action, EndTurn, State
from gameportal.coach import Course, Exercise, Judge, Standing


class SureTurn(Exercise):
    def __init__(self, start: State, goal: Goal, level: float = 0) -> None:
        self.start, self.goal, self.level, self.seat = start, goal, level, start.turn.seat

    @property
    def task(self) -> str:
        return _("Win this turn") if self.goal == Goal.WIN else _("Survive their next turn")

    def play(self, actions: Sequence[str], judge: Judge) -> Course:
        state, prover = self.start, Proof(self.goal)
        for count, action in enumerate(map(rules.parse, actions)):
            after = rules.apply(state, action)
            if not prover.is_sound(rules.view(state, self.seat), action):
                return self._failed(state, action, prover, actions[:count])
            if after.outcome:
                return Course(
                    after, Standing.SOLVED, actions, _("The last barrier falls. You win.")
                )
            if isinstance(action, EndTurn):
                return Course(
                    after, Standing.SOLVED, actions, _("No hand of theirs can win next turn.")
                )
            state = after
        if actions:
            return Course(state, Standing.OPEN, actions, _("So far, so good. Go on."))
        if self.goal == Goal.WIN:
            return Course(
                state,
                Standing.OPEN,
                (),
                _("Break every barrier that they have left, without relying on luck."),
            )
        return Course(
            state,
            Standing.OPEN,
            (),
            _("End your turn so that no cards of theirs can beat you in the next."),
        )

    def answer(self, course: Course) -> str:
        view = rules.view(course.state, self.seat)
        return rules.notate(next(Proof(self.goal).sound_actions(view)))

    def _failed(self, state: State, action: Action, prover: Proof, sound: Sequence[str]) -> Course:
        """A gamble is not played out, lest a lucky card seem to prove it right."""
        view = rules.view(state, self.seat)
        if self.goal == Goal.WIN:
            remark = _("After that, you cannot be sure to win this turn.")
        else:
            remark = _("After that, the right cards would let them win next turn.")
        guesses = {
            card: prover.can_reach(after) for card, after in proof.outcomes(view, action) if card
        }
        if any(guesses.values()):
            card = min(guesses, key=guesses.__getitem__)
            remark = _("That is a gamble: the face-down card could be %(card)s.") % {
                "card": card.short
            }
        if guesses:
            return Course(state, Standing.FAILED, sound, remark, marks.of(action))
        if (fault := faults.behind(view, action, next(prover.sound_actions(view)))).idea:
            remark = f"{SENTENCES[fault.says] % fault.facts} {remark}"
        return Course(rules.apply(state, action), Standing.FAILED, sound, remark)
