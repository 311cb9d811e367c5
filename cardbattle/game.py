"""BattleCard, as the portal sees it."""

from random import Random
from typing import Any

from django.utils.translation import gettext_lazy as _

from cardbattle import bot, records, rules, view_json, words
from cardbattle.coach.coach import CardCoach
from cardbattle.drawing import context, svg
from cardbattle.models import CardMatch, CardMove
from cardbattle.rules import Action, View
from cardbattle.rules.events import Fought
from gameportal.core.rating import FirstMove
from gameportal.core.rules import Json
from gameportal.games import Game, MoveDescription, Scene


class BattleCard(Game[View]):
    slug = "cardbattle"
    title = "BattleCard"
    tagline = _("A duel with ordinary playing cards. Break all five barriers.")
    record_kinds = _("a .json file")
    score_name = _("Barriers")
    side_names = _("First"), _("Second")
    endings = {
        "barriers": _("The last barrier fell."),
        "deck": _("The deck ran out."),
        "stalled": _("Twenty turns passed with no progress."),
    }
    rules = rules
    records = records
    match_model = CardMatch
    move_model = CardMove
    levels = bot.LEVELS
    usual_level = 1
    hint_level = 4
    first_move = FirstMove(among_beginners=0.64, among_experts=0.5)
    has_secrets = True
    coach = CardCoach()

    def draw(self, scene: Scene[View]) -> dict[str, Any]:
        return context.draw(scene)

    def picture(self, view: View) -> str:
        return svg.picture(view)

    def describe_last_move(self, view: View) -> MoveDescription | None:
        return (
            MoveDescription(view.events[-1].seat, words.describe(view.events[-1]))
            if view.events
            else None
        )

    def points(self, view: View) -> tuple[int, int]:
        return view.sides[0].standing, view.sides[1].standing

    def turn_number(self, view: View) -> int:
        return view.turn.number

    def choose(self, view: View, level: int, rng: Random) -> Action:
        return bot.choose(view, level, rng)

    def as_json(self, view: View) -> Json:
        return view_json.as_json(view)

    def pause(self, view: View) -> float:
        return 1.8 if view.events and isinstance(view.events[-1], Fought) else 0.6

    def seal(self, setup: Json) -> str:
        return rules.seal(setup)
