from pathlib import Path
from statistics import mean
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from blokus.engine.arena import ArenaError, Game, Logbook, is_stronger, play_match
from blokus.engine.gtp_client import ProgramError
from gameportal.core import arguments
from gameportal.core.scoring import describe_score


class Command(BaseCommand):
    help = "Plays two Blokus Duo GTP programs against each other, colours alternating."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("first", help="a command line, quoted")
        parser.add_argument("second", help="a command line, quoted")
        parser.add_argument("--games", type=arguments.count, default=20)
        parser.add_argument(
            "--save", type=Path, metavar="FILE", help="keeps each game; run it again to resume"
        )
        parser.add_argument(
            "--sprt",
            type=arguments.count,
            metavar="ELO",
            help="stops once the first is shown to be this much stronger, or no stronger",
        )

    def handle(self, **options: Any) -> None:
        self._elo = options["sprt"]
        try:
            games = self._play(
                (options["first"], options["second"]), options["games"], options["save"]
            )
        except (ArenaError, ProgramError) as error:
            raise CommandError(error) from error
        first, second = (
            sum(game.cpu_seconds[index] for game in games)
            / max(sum(game.move_counts[index] for game in games), 1)
            for index in range(2)
        )
        self.stdout.write(
            f"The first program scored {describe_score([game.score for game in games])}\n"
            f"Mean margin: {mean(game.margin for game in games):+.1f} squares\n"
            f"CPU seconds per move: {first:.4f} for the first, {second:.4f} for the second"
        )
        if self._elo:
            words = {True: "stronger", False: f"not {self._elo} Elo stronger", None: "undecided"}
            self.stdout.write(f"Sequential test: {words[self._verdict(games)]}")

    def _play(self, commands: tuple[str, str], wanted: int, path: Path | None) -> list[Game]:
        logbook = Logbook(path, commands) if path else None
        games = list(logbook.games) if logbook else []
        if len(games) >= wanted or self._verdict(games) is not None:
            return games
        for game in play_match(commands, wanted, len(games)):
            games.append(game)
            if logbook:
                logbook.add(game)
            colour = "violet" if game.first_had_violet else "orange"
            self.stdout.write(f"Game {len(games)}: {game.margin:+} squares as {colour}")
            self.stdout.flush()
            if self._verdict(games) is not None:
                break
        return games

    def _verdict(self, games: list[Game]) -> bool | None:
        # The colours are not equal, so only whole pairs of games count.
        scores = [game.score for game in games[: len(games) // 2 * 2]]
        return is_stronger(scores, self._elo) if self._elo else None
