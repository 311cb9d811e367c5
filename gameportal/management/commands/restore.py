import os
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.models import Player
from gameportal import backups
from gameportal.jobs import pulse
from gameportal.matches import uptime
from gameportal.models import Match
from gameportal.server import startup


class Command(BaseCommand):
    help = "Brings back a site that `backup` saved, on either database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the site that is here")

    def handle(self, file: Path, force: bool, **options: Any) -> None:
        try:
            with backups.opened(file) as (bundle, about):
                if not force and _holds_a_site():
                    raise CommandError("There is a site here already. Add --force to replace it.")
                if _is_running():
                    raise CommandError("The site or its worker is running. Stop it first.")
                backups.load(bundle, about["migrations"], self.stdout.write)
        except (backups.BackupError, OSError) as error:
            raise CommandError(f"{file}: {error}") from error
        _keep_key(about["secret_key"])
        startup.migrate()
        pulse.beat(pulse.RESTORED)
        if os.environ.get("SECRET_KEY", "") not in ("", about["secret_key"]):
            self.stderr.write(
                "SECRET_KEY differs from the backup's. Unset it, or accounts are signed out."
            )
        self.stdout.write("Restored. No clock is charged for the time since the backup.")


def _holds_a_site() -> bool:
    tables = connection.introspection.table_names()
    return any(m._meta.db_table in tables and m._base_manager.exists() for m in (Player, Match))


def _is_running() -> bool:
    signs = (
        (uptime.last_beat, uptime.BEAT_SECONDS),
        (partial(pulse.last, pulse.WORKER), pulse.BEAT_SECONDS),
    )
    return any(_still_beats(*sign) for sign in signs)


def _still_beats(last: Callable[[], datetime | None], seconds: float) -> bool:
    """One that has only just stopped looks alive, until its next beat fails to come."""
    with suppress(DatabaseError):
        if (before := last()) and abs(timezone.now() - before) < pulse.SILENCE:
            time.sleep(seconds + 1)
            return last() != before
    return False


def _keep_key(key: str) -> None:
    draft = settings.HOME / "secret-key.new"
    draft.touch(0o600)
    draft.write_text(f"{key}\n")
    draft.replace(settings.HOME / "secret-key")
