from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from gameportal.core import arguments


class Command(BaseCommand):
    help = "Compares the Blokus engine's chances of winning with the results of its own games."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=arguments.count, default=300)
        parser.add_argument("--simulations", type=arguments.count, default=1000, help="per move")
        parser.add_argument("--seed", type=arguments.count, default=1)

    def handle(self, **options: Any) -> None:
        # Imported late so that `--help` does not load numba.
        from blokus.engine.training.calibration import bands, best_fit, forecasts

        found = list(forecasts(options["games"], options["simulations"], options["seed"]))
        for band in bands(found):
            self.stdout.write(
                f"Foretold {band.foretold:.1%}, scored {band.scored:.1%}, "
                f"in {band.positions} positions"
            )
        steepness, growth = best_fit(found)
        self.stdout.write(f"Best fit: steepness {steepness}, growth {growth}")
