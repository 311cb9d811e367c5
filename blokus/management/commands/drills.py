from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from blokus.coach import drill
from gameportal.core import arguments


class Command(BaseCommand):
    help = "Makes Blokus drills from the computer's games. Run it again to resume."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--count", type=arguments.count, default=310)
        parser.add_argument("--each", type=arguments.count, default=45, help="most for one idea")
        parser.add_argument("--seed", type=arguments.count, default=1)

    def handle(self, **options: Any) -> None:
        # Imported late so that `--help` does not load numba.
        from blokus.coach import setter

        path = options["file"]
        try:
            path.touch()
            made = drill.read(path)
        except OSError as error:
            raise CommandError(f"Cannot use {path}: {error.strerror}.") from error
        except (ValueError, TypeError) as error:
            raise CommandError(f"{path} is not a file of drills.") from error
        found = setter.from_own_games(options["seed"], made, options["each"])
        with path.open("a") as file:
            for number, new in enumerate(
                islice(found, max(options["count"] - len(made), 0)), len(made) + 1
            ):
                print(new.as_line(), end="", file=file, flush=True)
                self.stdout.write(f"Drill {number}: game {new.game}, {new.idea}")
