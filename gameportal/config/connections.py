"""Database connections. A request borrows one; a lasting thread keeps its own."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.db import connection
from django.db.backends.signals import connection_created

from gameportal.config.logs import DATABASE_OUTAGES

# `reconnect_timeout` stops the pool from backing off for minutes during an outage.
_POOL = {"min_size": 2, "max_size": 18, "timeout": 10, "reconnect_timeout": 1}


# A neighbour that hangs is cut off, and so is a wait for one.
_PATIENCE = """
    SET lock_timeout = '3s'; SET statement_timeout = '20s';
    SET idle_in_transaction_session_timeout = '5s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3
"""
_impatient: WeakSet[Any] = WeakSet()


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def limit_waits() -> None:
    """For a web process or a worker. A migration or a backup may take as long as it needs."""
    if connection.vendor == "postgresql":
        connection.close()
        connection_created.connect(_set_timeouts)


def _set_timeouts(connection: Any, **kwargs: Any) -> None:
    """By SET, since a pooler may refuse them as options. A pool lends each connection often."""
    if (raw := connection.connection) not in _impatient:
        raw.execute(_PATIENCE)
        _impatient.add(raw)


def use_pool() -> None:
    """For a web process, once it has started: a pool would hide why the first connection fails."""
    if connection.vendor == "postgresql":
        connection.close()
        connection.settings_dict["CONN_HEALTH_CHECKS"] = True
        connection.settings_dict["OPTIONS"].setdefault("pool", _POOL)
    else:
        connection.settings_dict["SPARE_CONNECTIONS"] = _POOL["max_size"]


def give_back() -> None:
    """Before a long wait, so that other requests can have the connection meanwhile."""
    if not connection.in_atomic_block:
        connection.close()


def make_way() -> None:
    """Between the transactions of a long task. SQLite's waiting writers look every 0.1 s."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(0.11)


@contextmanager
def lasting() -> Iterator[None]:
    """For a thread that keeps its connection: after an outage it starts with a new one."""
    try:
        yield
    except DATABASE_OUTAGES:
        give_back()
        if pool := getattr(connection, "pool", None):
            pool.check()
        raise
