from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from gameportal import backups
from gameportal.core import arguments
from gameportal.jobs import pulse


class Command(BaseCommand):
    help = "Saves the whole site, with its secret key, in one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--keep",
            type=arguments.count,
            metavar="N",
            help="take FILE for a directory, and keep the last N backups in it",
        )

    def handle(self, file: Path, keep: int | None, **options: Any) -> None:
        try:
            if keep:
                file = backups.save_in(file, keep, self.stdout.write)
            else:
                backups.save(file, self.stdout.write)
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from error
        except backups.BackupError as error:
            raise CommandError(error) from error
        # For the admin's first page. A database that is old or full can still be saved.
        with suppress(DatabaseError):
            pulse.beat(pulse.BACKUP)
        self.stdout.write(f"Saved in {file}. Keep it private: it holds the secret key.")
