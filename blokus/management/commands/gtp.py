import sys
from argparse import ArgumentTypeError
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from blokus.engine.levels import LEVELS
from gameportal.core import arguments

_USUAL_LEVEL = 8


class Command(BaseCommand):
    help = "Plays Blokus Duo over the Go Text Protocol, in Pentobi's dialect."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        strength = parser.add_mutually_exclusive_group()
        strength.add_argument(
            "--level", type=_strength, help=f"such as 3 or 3.5; {_USUAL_LEVEL} by default"
        )
        strength.add_argument("--seconds", type=arguments.duration, help="mean time per move")
        parser.add_argument("--seed", type=int)
        parser.add_argument("--threads", type=arguments.count, default=1)

    def handle(self, **options: Any) -> None:
        # Imported late so that `--help` does not load numba.
        from blokus.engine import gtp, player

        player.warm_up()
        session = gtp.Session(
            level=options["level"] or _USUAL_LEVEL,
            seconds=options["seconds"],
            seed=options["seed"],
            threads=options["threads"],
        )
        for answer in session.answers(line.decode(errors="replace") for line in sys.stdin.buffer):
            self.stdout.write(answer)
            self.stdout.flush()


def _strength(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= max(LEVELS):
            return float(text)
    raise ArgumentTypeError(f"“{text}” is not a level above 0 and up to {max(LEVELS)}")
