from itertools import islice
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from cardbattle.coach import setter
from gameportal.core import arguments


class Command(BaseCommand):
    help = "Prints BattleCard puzzles from the computer's games, one to a line."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--count", type=arguments.count, default=220)
        parser.add_argument("--seed", type=arguments.count, default=1)

    def handle(self, **options: Any) -> None:
        for puzzle in islice(setter.from_own_games(options["seed"]), options["count"]):
            self.stdout.write(puzzle.as_line())
