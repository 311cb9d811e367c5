import threading
import time
from contextlib import ExitStack
from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction

_TOLD_EVERY_SECONDS = 5


class Command(migrate.Command):
    """Django's, but a step and the record of it are one transaction, so a killed run resumes."""

    def handle(self, *args: Any, **options: Any) -> None:
        self._migration: Any = None
        try:
            with ExitStack() as self._step:
                super().handle(*args, **options)
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            if not (self._migration and ("already exists" in cause or "duplicate column" in cause)):
                raise
            step = f"{self._migration.app_label} {self._migration.name}"
            raise CommandError(
                f"The step “{step}” has been made, but not recorded ({cause}). If an earlier "
                f"version was killed in an upgrade, run `gameportal migrate {step} --fake`, "
                "and try again."
            ) from error

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action == "apply_success":
            self._step.close()
            self._migration = None
        super().migration_progress_callback(action, migration, fake)
        if action == "apply_start":
            self._migration = migration
            # SQLite's schema editor needs them off, which cannot be done inside a transaction.
            self._step.enter_context(connection.constraint_checks_disabled())
            self._step.enter_context(transaction.atomic())
            if self.verbosity:
                self._step.callback((done := threading.Event()).set)
                threading.Thread(target=self._show_life, args=[done], daemon=True).start()

    def _show_life(self, done: threading.Event) -> None:
        """On new lines, since a journal holds back one that has not ended."""
        began = time.monotonic()
        while not done.wait(_TOLD_EVERY_SECONDS):
            self.stdout.write(f"\n    {time.monotonic() - began:.0f} s so far...", ending="")
            self.stdout.flush()
