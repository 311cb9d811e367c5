from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from blokus.puzzles import puzzle
from blokus.puzzles.search import Search
from gameportal.core import arguments


class Command(BaseCommand):
    help = "Makes Blokus puzzles from the engine's games, or proves them again without the engine."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        make = actions.add_parser("make", help="Run it again to resume.")
        make.add_argument("file", type=Path)
        make.add_argument("--count", type=arguments.count, default=600)
        make.add_argument("--seed", type=int, default=1)
        prove = actions.add_parser("prove", help="By default, those that the site ships.")
        prove.add_argument("file", type=Path, nargs="?", default=puzzle.SHIPPED)

    def handle(self, **options: Any) -> None:
        path = options["file"]
        try:
            if options["action"] == "make":
                self._make(path, options["count"], options["seed"])
            else:
                self._prove(path)
        except OSError as error:
            raise CommandError(f"Cannot use {path}: {error.strerror}.") from error

    def _make(self, path: Path, count: int, seed: int) -> None:
        # Imported late so that `--help` does not load numba.
        from blokus.puzzles import setter

        with path.open("a") as file:
            made = _read(path)
            found = setter.from_own_games(seed, made)
            for number, new in enumerate(islice(found, max(count - len(made), 0)), len(made) + 1):
                print(new.as_line(), end="", file=file, flush=True)
                self.stdout.write(f"Puzzle {number}: game {new.game}, level {new.level}")

    def _prove(self, path: Path) -> None:
        puzzles = _read(path)
        for number, each in enumerate(puzzles, 1):
            if not each.wins or Search().winning_moves(each.start) != each.winning_moves:
                raise CommandError(f"Puzzle {number} does not list the moves that win.")
        self.stdout.write(f"Proved {len(puzzles)} puzzles.")


def _read(path: Path) -> list[puzzle.Puzzle]:
    try:
        return puzzle.read(path)
    except (ValueError, TypeError) as error:
        raise CommandError(f"{path} is not a file of puzzles.") from error
