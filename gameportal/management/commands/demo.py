from datetime import timedelta
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db.models import F

from gameportal.core import arguments
from gameportal.games import GAMES, Game
from gameportal.matches import turns
from gameportal.matches.changes import changing
from gameportal.matches.opening import Terms, set_table
from gameportal.matches.table import Table
from gameportal.models import Match
from gameportal.server import startup

_RUNNING_PER_GAME, _DAYS = 2, 14


class Command(BaseCommand):
    help = "Fills the site with matches between computer players. It makes no account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--matches", type=arguments.count, default=12, help="for each game")
        parser.add_argument("--seed", type=int)

    def handle(self, matches: int, seed: int | None, **options: Any) -> None:
        startup.migrate()
        rng = Random(seed)
        for game in GAMES.values():
            game.warm_up()
            for index in range(matches):
                _backdate(_play_out(game, rng), timedelta(days=_DAYS) * (1 - (index + 1) / matches))
            for _ in range(_RUNNING_PER_GAME):
                set_table(game, (game.levels[-1], game.levels[-2]), Terms())
            self.stdout.write(
                f"{game.title}: {matches} matches played, and {_RUNNING_PER_GAME} to watch "
                "when the site next runs."
            )


def _play_out(game: Game[Any], rng: Random) -> Match:
    levels = rng.choices(game.levels[:-1], k=2)
    table = set_table(game, (levels[0], levels[1]), Terms(setup=game.rules.new_setup(rng)))
    while (seat := table.match.to_move) is not None:
        version = table.match.version
        action = game.choose(game.rules.view(table.state, seat), levels[seat], rng)
        with changing(table.match.code) as table:
            # A running worker may have moved meanwhile.
            if table.match.version == version:
                turns.play(table, action)
    return table.match


def _backdate(match: Match, age: timedelta) -> None:
    """So that the admin's chart has more than one day to show."""
    earlier = {name: F(name) - age for name in ("created_at", "started_at", "ended_at")}
    Match.objects.filter(pk=match.pk).update(**earlier)
    Table.of(match).moves.update(made_at=F("made_at") - age)
