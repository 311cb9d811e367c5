from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from gameportal.core import arguments


class Command(BaseCommand):
    help = "Learns the Blokus engine's weights from its own games. Run it again to resume."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("directory", type=Path, help="for the games and weights.npz")
        parser.add_argument("--seed", type=arguments.count, default=1)
        parser.add_argument("--rounds", type=arguments.count, default=120)
        parser.add_argument("--games", type=arguments.count, default=1000, help="per round")
        parser.add_argument(
            "--simulations", type=arguments.count, default=300, help="per move, at the end"
        )
        parser.add_argument("--threads", type=arguments.count, default=1)

    def handle(self, **options: Any) -> None:
        # Imported late so that `--help` does not load numba.
        from blokus.engine.training.course import Course, CourseError

        names = "directory", "seed", "rounds", "games", "simulations", "threads"
        try:
            for progress in Course(**{name: options[name] for name in names}).run():
                self.stdout.write(
                    f"Round {progress.round}: {progress.lessons} positions, "
                    f"value loss {progress.value_loss:.4f}, policy loss {progress.policy_loss:.3f}"
                )
                self.stdout.flush()
        except OSError as error:
            path = error.filename or options["directory"]
            raise CommandError(f"Cannot use {path}: {error.strerror}.") from error
        except CourseError as error:
            raise CommandError(error) from error
