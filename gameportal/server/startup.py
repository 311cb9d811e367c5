"""What is checked before serving, so that a mistake costs one line and no traceback."""

import logging
import os
import socket
import tempfile
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.signing import BadSignature, Signer
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from redis import AuthenticationError, Redis, RedisError

from gameportal.config.connections import sqlite_file
from gameportal.sessions import SessionStore

EVERY_INTERFACE = ("0.0.0.0", "::")

logger = logging.getLogger(__name__)


def check_redis() -> None:
    """The site can do without it for a while, so only a setting that cannot work stops it."""
    if settings.REDIS_URL:
        try:
            Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1).ping()
        except (AuthenticationError, ValueError) as error:
            raise CommandError(f"Redis cannot be reached (check REDIS_URL): {error}") from error
        except RedisError as error:
            logger.warning("Redis cannot be reached (check REDIS_URL). Going on without: %s", error)


def check_writable() -> None:
    places = [settings.HOME]
    try:
        if database := sqlite_file():
            places.append(database)
            if database.exists() and not os.access(database, os.W_OK):
                raise PermissionError(0, "It is read-only")
            places[-1] = database.parent
        while places:
            with tempfile.TemporaryFile(dir=places[-1], buffering=0) as trial:
                trial.write(b" ")
            places.pop()
    except OSError as error:
        raise CommandError(f"Cannot write to {places[-1]}: {error.strerror}.") from error


def _is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def check_migrated() -> None:
    if _is_behind(MigrationExecutor(connection)):
        raise CommandError("The database is not up to date. Run `gameportal migrate` first.")
    connection.close()


def migrate() -> None:
    """An upgrade names each step. A new site's take only seconds."""
    executor = MigrationExecutor(connection)
    is_upgrade = bool(executor.loader.applied_migrations) and _is_behind(executor)
    if not executor.loader.applied_migrations:
        logger.info("Making a new, empty site in %s", connection.settings_dict["NAME"])
    call_command("migrate", verbosity=int(is_upgrade), interactive=False)
    connection.close()


def check_secret_key() -> None:
    """The session that was saved last tells which key the site had."""
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True).first()
    try:
        if latest:
            Signer(salt=SessionStore().key_salt).unsign(latest)
    except BadSignature:
        logger.warning(
            "The secret key has changed (SECRET_KEY, or secret-key in the data directory). "
            "Nothing is deleted, but accounts must sign in again and e-mailed links are void."
        )


def free_address(host: str, port: int) -> str:
    """The host as a number, once it is known that the port is free there."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            return str(trial.getsockname()[0])
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CommandError(f"Cannot listen on {host} port {port}: {cause}.") from error


def names_of(host: str) -> list[str]:
    """What browsers may call a server that listens on `host`. Tell people the first."""
    if host not in EVERY_INTERFACE:
        return [f"[{host}]" if ":" in host else host]
    names = [socket.gethostname(), f"{socket.gethostname()}.local", host]
    # Connecting a UDP socket sends nothing. It only picks the interface that faces the network.
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        names.insert(0, probe.getsockname()[0])
    return names
