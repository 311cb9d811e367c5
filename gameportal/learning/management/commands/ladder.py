from itertools import pairwise
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from gameportal.core import arguments
from gameportal.games import GAMES
from gameportal.learning.calibration import measure


class Command(BaseCommand):
    help = "Measures how many points of rating lie between strengths of the computer."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=GAMES)
        parser.add_argument("strengths", type=float, nargs="+", help="the weakest first: 1 1.5 2")
        parser.add_argument("--games", type=arguments.count, default=400, help="for each step")
        parser.add_argument("--seed", type=arguments.count, default=1)

    def handle(self, **options: Any) -> None:
        game, strengths = GAMES[options["game"]], options["strengths"]
        if len(strengths) < 2 or not all(0 < each <= game.levels[-1] for each in strengths):
            raise CommandError(f"Give two or more strengths, above 0 and up to {game.levels[-1]}.")
        for weaker, stronger in pairwise(strengths):
            step = measure(game, weaker, stronger, options["games"], options["seed"])
            self.stdout.write(
                f"{stronger:g} against {weaker:g}: scored {step.score:.1%}, "
                f"{step.points:+.0f} ± {step.error:.0f} points, "
                f"first lead {step.first_lead:.1f}, spread {step.spread:.1f}"
            )
            self.stdout.flush()
