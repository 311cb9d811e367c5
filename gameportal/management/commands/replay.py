import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from gameportal.core.decoding import read_file
from gameportal.core.records import Record, RecordError, generous_limits
from gameportal.core.rules import states
from gameportal.display.wording import describe_ending
from gameportal.games import Game
from gameportal.matches import archive


class Command(BaseCommand):
    help = "Checks records of any game, and prints their final positions and results."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--trace",
            action="store_true",
            help="print [player to move, legal moves, score, score] for every position",
        )

    def handle(self, files: list[Path], trace: bool, **options: Any) -> None:
        for path in files:
            try:
                with generous_limits():
                    game, records = archive.read(read_file(path))
            except RecordError as error:
                raise CommandError(f"{path}: {error}") from error
            for number, record in enumerate(records, 1):
                where = f"{path}: Game {number}" if len(records) > 1 else path
                for note in record.notes:
                    self.stderr.write(f"{where}: {note}")
                self.stdout.write(_trace(game, record) if trace else _summary(game, record))


def _trace(game: Game[Any], record: Record) -> str:
    rules = game.rules
    return "\n".join(
        json.dumps([rules.to_move(state), len(rules.legal(state)), *rules.scores(state)])
        for state in states(rules, record.setup, record.actions)
    )


def _summary(game: Game[Any], record: Record) -> str:
    *_, final = states(game.rules, record.setup, record.actions)
    names = [name or str(side) for name, side in zip(record.players, game.side_names, strict=True)]
    lines = [
        f"{game.title}: {names[0]} against {names[1]}, after move {len(record.actions)}",
        game.rules.diagram(final),
    ]
    if seal := game.seal(record.setup):
        lines.append(f"The deal matches the seal {seal}")
    if result := record.result:
        verdict = "Draw." if result.winner is None else f"{names[result.winner]} wins."
        lines.append(f"{verdict} {describe_ending(game, result.reason)}")
    elif record.called_off:
        lines.append(describe_ending(game, record.called_off))
    else:
        lines.append("Unfinished.")
    return "\n".join(lines) + "\n"
