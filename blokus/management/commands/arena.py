from statistics import mean
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from blokus.engine.arena import ArenaError, play_match
from gameportal import arguments
from gameportal.core.scoring import describe_score


class Command(BaseCommand):
    help = "Plays two Blokus Duo GTP programs against each other, colours alternating."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("first", help="a command line, quoted")
        parser.add_argument("second", help="a command line, quoted")
        parser.add_argument("--games", type=arguments.count, default=20)

    def handle(self, **options: Any) -> None:
        games = []
        try:
            for game in play_match((options["first"], options["second"]), options["games"]):
                games.append(game)
                colour = "violet" if game.first_had_violet else "orange"
                self.stdout.write(f"Game {len(games)}: {game.margin:+} squares as {colour}")
                self.stdout.flush()
        except ArenaError as error:
            raise CommandError(error) from error
        first, second = games[-1].cpu_per_move
        self.stdout.write(
            f"The first program scored {describe_score([game.score for game in games])}\n"
            f"Mean margin: {mean(game.margin for game in games):+.1f} squares\n"
            f"CPU seconds per move: {first:.4f} for the first, {second:.4f} for the second"
        )
