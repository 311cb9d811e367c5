from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from gameportal.core import arguments


class Command(BaseCommand):
    help = "Learns the weights of BattleCard's level 4 from its own games. Run it again to resume."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("directory", type=Path, help="for the checkpoint and weights.npz")
        parser.add_argument("--seed", type=arguments.count, default=1)
        parser.add_argument("--rounds", type=arguments.count, default=100)
        parser.add_argument("--games", type=arguments.count, default=30_000, help="per round")
        parser.add_argument(
            "--against", type=Path, metavar="WEIGHTS", help="learn to exploit this frozen player"
        )

    def handle(self, **options: Any) -> None:
        # Imported late so that `--help` does not load numba.
        from cardbattle.engine.training.course import Course, CourseError

        names = "directory", "seed", "rounds", "games", "against"
        scorer = "the learner" if options["against"] else "the first seat"
        try:
            for progress in Course(**{name: options[name] for name in names}).run():
                self.stdout.write(
                    f"Round {progress.round}: {scorer} scored {progress.score:.1%}, "
                    f"{progress.decisions_per_game:.1f} decisions a game, "
                    f"entropy {progress.entropy:.3f}"
                )
                self.stdout.flush()
        except OSError as error:
            path = error.filename or options["directory"]
            raise CommandError(f"Cannot use {path}: {error.strerror}.") from error
        except CourseError as error:
            raise CommandError(error) from error
