"""A whole site in one file, which either database can take back.

It is a zip: `site.json` (the secret key and the migrations applied), and a file of JSON lines for
each table, the first of which names the columns.
"""

import json
import shutil
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from gameportal.config.connections import sqlite_file

FORMAT = "gameportal-backup/1"
_ABOUT, _BATCH, _TOLD_EVERY = "site.json", 500, 20_000
_DRAFT, _PART, _PART_SECONDS = "restore-draft-", "backup-draft-", 3600
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)

Migrations = list[tuple[str, str]]
# Takes a line about the progress.
Say = Callable[[str], None]


class BackupError(Exception):
    pass


def _tables(migrations: Migrations) -> list[Any]:
    """The models as they were then, so a backup needs no migration and suits any later version."""
    loader = MigrationLoader(None)
    if unknown := [".".join(name) for name in migrations if name not in loader.graph.nodes]:
        raise BackupError(f"It is from a later version: this one has no migration {unknown[0]}.")
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return [model for model in models if not model._meta.proxy]


def _applied() -> Migrations:
    loader = MigrationLoader(connection)
    return sorted(name for name in loader.applied_migrations if name in loader.graph.nodes)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads one snapshot, and holds up no writer."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def save(path: Path, say: Say) -> None:
    """An earlier file of that name is replaced only by a whole one. Only its owner can read it."""
    if (file := sqlite_file()) and not file.exists():
        raise BackupError(f"There is no site to back up, since {file} does not exist.")
    if path.is_dir():
        raise BackupError(f"{path} is a directory. Name a file, or add --keep.")
    _clear_old_parts(path.parent)
    draft = path.with_name(f"{_PART}{uuid4().hex}.part")
    draft.touch(0o600)
    try:
        with ZipFile(draft, "w", ZIP_DEFLATED) as bundle, _one_moment():
            if not (migrations := _applied()):
                raise BackupError("There is no site here. Check GAMEPORTAL_HOME and DATABASE_URL.")
            about = {"format": FORMAT, "secret_key": settings.SECRET_KEY, "migrations": migrations}
            bundle.writestr(_ABOUT, json.dumps(about))
            for model in _tables(migrations):
                _write_table(bundle, model, say)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def save_in(directory: Path, keep: int, say: Say) -> Path:
    """Under a name with the time. Older ones go only once it is whole, and no other file does."""
    directory.mkdir(0o700, parents=True, exist_ok=True)
    save(path := directory / timezone.now().strftime("portal-%Y-%m-%d-%H%M%S.zip"), say)
    ours = "portal-####-##-##-######.zip".replace("#", "[0-9]")
    older = sorted(filter(_is_of_this_site, set(directory.glob(ours)) - {path}), reverse=True)
    for unwanted in older[keep - 1 :]:
        unwanted.unlink()
    return path


def _is_of_this_site(path: Path) -> bool:
    """A site that lost its data and began afresh must not push out the backups that hold it."""
    with suppress(OSError, *_DAMAGE), ZipFile(path) as bundle:
        return bool(json.loads(bundle.read(_ABOUT))["secret_key"] == settings.SECRET_KEY)
    return False


def _clear_old_parts(directory: Path) -> None:
    """A backup that was killed leaves one. A recent one may be another's, still being written."""
    for part in directory.glob(f"{_PART}*.part"):
        with suppress(FileNotFoundError):
            if part.stat().st_mtime < time.time() - _PART_SECONDS:
                part.unlink()


def _told(rows: Iterator[Any], model: Any, say: Say) -> Iterator[Any]:
    for count, row in enumerate(rows, 1):
        if count % _TOLD_EVERY == 0:
            say(f"{model._meta.db_table}: {count:,} rows so far")
        yield row


def _write_table(bundle: ZipFile, model: Any, say: Say) -> None:
    columns = [field.attname for field in model._meta.local_concrete_fields]
    rows = model._base_manager.order_by().values_list(*columns).iterator(_BATCH)
    with bundle.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as member:
        member.write(json.dumps(columns).encode() + b"\n")
        for row in _told(rows, model, say):
            member.write(json.dumps(row, default=str).encode() + b"\n")


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
    """Checked from end to end before anything is touched."""
    try:
        with ZipFile(path) as bundle:
            about = json.loads(bundle.read(_ABOUT))
            if about["format"] != FORMAT or bundle.testzip() or not about["secret_key"].strip():
                raise BadZipFile
            about["migrations"] = [tuple(name) for name in about["migrations"]]
            yield bundle, about
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise BackupError(f"It cannot be read: {error.strerror}.") from error
    except (
        *_DAMAGE,
        AttributeError,
        FieldDoesNotExist,
        ValidationError,
        IntegrityError,
        DataError,
    ) as error:
        raise BackupError("It is damaged, or is not a backup. Nothing was changed.") from error


def load(bundle: ZipFile, migrations: Migrations, say: Say) -> None:
    """Replaces the database, wholly or not at all."""
    tables = _tables(migrations)
    clear_drafts()
    say("Making the tables")
    with _fresh_database():
        latest = dict(sorted(migrations))  # Naming an earlier one too would mean going back to it.
        MigrationExecutor(connection).migrate(list(latest.items()))
        with transaction.atomic(), connection.cursor() as cursor:
            for model in tables:
                _read_table(bundle, model, cursor, say)
            say("Checking the rows")
            connection.check_constraints()
            for statement in connection.ops.sequence_reset_sql(no_style(), tables):
                cursor.execute(statement)


def clear_drafts() -> None:
    """A restore that was killed leaves one, as large as the site."""
    if file := sqlite_file():
        for draft in file.parent.glob(f"{_DRAFT}*"):
            shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def _fresh_database() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            ours = {
                *connection.introspection.django_table_names(),
                "django_migrations",
            }
            earlier = {model._meta.db_table for model in _tables(_applied())}
            for table in ours | earlier:
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
            yield
        return
    # SQLite cannot migrate inside a transaction, so the site is built beside and then copied.
    target = connection.settings_dict["NAME"]
    with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=Path(target).parent) as directory:
        connection.close()
        connection.settings_dict["NAME"] = Path(directory, "draft")
        try:
            yield
            with closing(sqlite3.connect(whole := Path(directory, "whole"))) as copy:
                connection.connection.backup(copy)
        finally:
            connection.close()
            connection.settings_dict["NAME"] = target
        for suffix in ("-wal", "-shm"):
            Path(f"{target}{suffix}").unlink(missing_ok=True)
        whole.replace(target)


def _read_table(bundle: ZipFile, model: Any, cursor: Any, say: Say) -> None:
    # The cursor's own connection is far quicker to ask than Django's proxy for it.
    quote, stored = connection.ops.quote_name, partial(_stored, cursor.db)
    with bundle.open(f"{model._meta.db_table}.jsonl") as member:
        lines = _told(map(json.loads, member), model, say)
        fields = [model._meta.get_field(name) for name in next(lines, ())]
        columns, gaps = ", ".join(quote(f.column) for f in fields), ", ".join(["%s"] * len(fields))
        insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({gaps})"
        # Migrating may have put rows there.
        cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
        while rows := list(islice(lines, _BATCH)):
            cursor.executemany(insert, [list(map(stored, fields, row)) for row in rows])


def _stored(database: Any, field: Any, value: Any) -> Any:
    return None if value is None else field.get_db_prep_save(field.to_python(value), database)
