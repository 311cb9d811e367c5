from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import ProgrammingError

from accounts.models import Player
from gameportal.api import bots, tokens
from gameportal.api.models import Bot
from gameportal.core.text import UserError


class Command(BaseCommand):
    help = "Makes a bot's account, and prints its token."
    requires_migrations_checks = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--owner", metavar="USERNAME", help="the site itself by default")
        instead.add_argument("--new-token", action="store_true", help="for a bot that exists")
        instead.add_argument("--revoke", action="store_true", help="its token, giving no other")

    def handle(self, name: str, owner: str | None, **options: Any) -> None:
        try:
            exists = options["new_token"] or options["revoke"]
            bot = _bot(name) if exists else bots.create(name, _member(owner) if owner else None)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except (UserError, ProgrammingError) as error:
            raise CommandError(error) from error
        if options["revoke"]:
            tokens.revoke(bot)
            self.stdout.write(f"The token of {bot} no longer works.")
        else:
            self.stdout.write(f"The token of {bot}, shown only now: {tokens.issue(bot)}")


def _bot(name: str) -> Bot:
    if (player := Player.objects.called(name)) and player.is_bot:
        return player.bot
    raise CommandError(f"No bot is called {name}.")


def _member(name: str) -> Player:
    if (player := Player.objects.called(name)) and not player.is_bot:
        return player
    raise CommandError(f"No member is called {name}.")
