"""Database connections. A request borrows one; a lasting thread keeps its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, connection

# `reconnect_timeout` stops the pool from backing off for minutes during an outage.
_POOL = {"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": 1}


def use_pool() -> None:
    """For a web process, once it has started: a pool would hide why the first connection fails."""
    if connection.vendor == "postgresql":
        connection.close()
        connection.settings_dict["CONN_HEALTH_CHECKS"] = True
        connection.settings_dict["OPTIONS"].setdefault("pool", _POOL)


def give_back() -> None:
    """Before a long wait, so that other requests can have the connection meanwhile."""
    if not connection.in_atomic_block:
        connection.close()


@contextmanager
def lasting() -> Iterator[None]:
    """For a thread that keeps its connection: after an outage it starts with a new one."""
    try:
        yield
    except (OperationalError, InterfaceError):
        give_back()
        if pool := getattr(connection, "pool", None):
            pool.check()
        raise
