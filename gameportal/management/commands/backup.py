from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from gameportal import backups


class Command(BaseCommand):
    help = "Saves the whole site, with its secret key, in one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        try:
            backups.save(file)
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from error
        except backups.BackupError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Saved in {file}. Keep it private: it holds the secret key.")
