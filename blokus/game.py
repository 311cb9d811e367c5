"""Blokus Duo, as the portal sees it."""

from collections.abc import Callable, Iterable
from itertools import chain
from random import Random
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from blokus import defeats, fair_play, personal_data, records, rules
from blokus.coach.coach import BlokusCoach
from blokus.drawing import context, svg
from blokus.drawing.spoken import spelt
from blokus.engine.levels import LEVELS
from blokus.models import BlokusMatch, BlokusMove
from blokus.rules import PIECES, Placement, State
from blokus.studies.files import keep_annotations
from gameportal.core.rating import FirstMove
from gameportal.core.rules import SEATS, Json
from gameportal.core.text import Text
from gameportal.games import Game, MoveDescription, Scene
from gameportal.models import Match
from gameportal.web.downloads import File


class BlokusDuo(Game[State]):
    slug = "blokus"
    title = "Blokus Duo"
    tagline = _("Fit in your pieces, corner to corner, and shut your opponent out.")
    record_kinds = _(
        "a .blksgf file, a list of moves as squares (e10,f10 j5,j6), or four-character codes"
    )
    score_name = _("Squares")
    side_names = _("Violet"), _("Orange")
    side_offers = _("You play violet, and move first"), _("You play orange, and move second")
    endings = {"squares": _("Decided by the squares placed.")}
    rules = rules
    records = records
    urls = "blokus.urls"
    learning_template = "blokus/learn.html"
    match_model = BlokusMatch
    move_model = BlokusMove
    levels = range(1, max(LEVELS) + 1)
    usual_level = 2
    hint_level = 7
    first_slow_level = 8
    first_move = FirstMove(among_beginners=0.6, among_experts=0.9)
    coach = BlokusCoach()
    takes_typed_moves = True

    def draw(self, scene: Scene[State]) -> dict[str, Any]:
        return context.draw(scene)

    def picture(self, view: State) -> str:
        return svg.picture(view)

    def describe_last_move(self, view: State) -> MoveDescription | None:
        if len(view.placed) == view.preset:
            return None
        seat, placement = view.placed[-1]
        text = gettext("%(piece)s on %(squares)s")
        words = text % {"piece": PIECES[placement.piece].name, "squares": spelt(placement)}
        return MoveDescription(
            seat, words, context.miniature(seat, placement), view.passed is not None
        )

    def points(self, view: State) -> tuple[int, int]:
        return view.covered[0].bit_count(), view.covered[1].bit_count()

    def describe_margin(self, ending: str, own: int, other: int) -> str:
        text = gettext("%(own)d squares to %(other)d") % {"own": own, "other": other}
        return text if ending == "squares" else ""

    def as_json(self, view: State) -> Json:
        unused = [
            [piece.name for number, piece in enumerate(PIECES) if view.has_piece(seat, number)]
            for seat in SEATS
        ]
        return rules.dump(view) | {"pieces": unused, "squares_left": rules.scores(view)}

    def began_from_position(self, view: State) -> bool:
        return view.preset > 0

    def turn_number(self, view: State) -> int:
        return len(view.placed)

    def copies_among(self, running: QuerySet[Any], view: State) -> Iterable[tuple[int, bool]]:
        return fair_play.copies_among(running, view)

    # The engine is imported late: numba would add 135 MB to every web process.

    def choose(self, view: State, level: int, rng: Random) -> Placement:
        from blokus.engine import player

        return player.choose_move(view, level, rng)

    def choose_on_site(
        self, view: State, level: int, rng: Random, is_wanted: Callable[[], bool]
    ) -> Placement:
        from blokus.engine import player, variety

        only = variety.untried_moves(view, defeats.recall(level, view.turn or 0))
        return player.choose_move(
            view, level, rng, only=only, threads=settings.ENGINE_THREADS, is_wanted=is_wanted
        )

    def warm_up(self) -> None:
        from blokus.engine import player

        player.warm_up()

    def keep_annotations(self, text: str, matches: list[Match | None]) -> list[Text]:
        return keep_annotations(text, matches)

    def personal_data(self, player: Player) -> Iterable[File]:
        return chain(personal_data.puzzles(player), personal_data.studies(player))
