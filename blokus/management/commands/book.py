from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from gameportal.core import arguments


class Command(BaseCommand):
    help = "Builds the Blokus engine's opening book by deep searches. Run it again to resume."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--positions", type=arguments.count, default=100)
        parser.add_argument("--simulations", type=arguments.count, default=300_000)

    def handle(self, **options: Any) -> None:
        # Imported late so that `--help` does not load numba.
        from blokus.engine import book

        path = options["file"]
        try:
            for line in book.build(path, options["positions"], options["simulations"]):
                self.stdout.write(f"Searched {line or 'the empty board'}")
                self.stdout.flush()
        except OSError as error:
            raise CommandError(f"Cannot use {path}: {error.strerror}.") from error
        except book.NotABookError as error:
            raise CommandError(f"{path} is not an opening book.") from error
