from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from cardbattle import bot
from cardbattle.bot.arena import play_match
from gameportal.core import arguments
from gameportal.core.scoring import describe_score


class Command(BaseCommand):
    help = "Plays two BattleCard levels against each other. Level 0 acts at random."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("first", type=int, choices=[0, *bot.LEVELS])
        parser.add_argument("second", type=int, choices=[0, *bot.LEVELS])
        parser.add_argument("--games", type=arguments.count, default=100)
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, first: int, second: int, games: int, seed: int, **options: Any) -> None:
        played = list(play_match((first, second), games, seed))
        self.stdout.write(
            f"Level {first} scored {describe_score([game.score for game in played])}\n"
            f"Its longest decision took {max(g.longest_thought for g in played):.3f} CPU seconds"
        )
