"""Keeps logs safe to share and quiet during an outage."""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, InternalError, OperationalError
from redis import RedisError

# What a restart or a timeout of the database or of Redis raises.
DATABASE_OUTAGES = OperationalError, InterfaceError, InternalError
OUTAGES = *DATABASE_OUTAGES, RedisError, ConnectionError, TimeoutError

_SECRET = re.compile(
    r"(?<=/reset/key/)[^/\s]+|(?<=/unsubscribe/)[^/\s]+|(?<=/confirm-email/)[^/\s]+|(?<=/back/)[^/\s]+"
    r"|(?<=/card/)[^/\s]+|(?<=/clubs/join/)[^/\s]+"
    r"|(?<=://)[^/@\s]+(?=@)"
    r"|(?<=gpbot_)\w+"
)
_QUIET_SECONDS = 10
_last_reported: dict[str, float] = {}
logger = logging.getLogger(__name__)


def _is_outage(error: object) -> bool:
    if isinstance(error, RuntimeError):
        # When redis-py's reader and writer reconnect at once, one of them raises this.
        return isinstance(error.__context__, RedisError)
    return isinstance(error, OUTAGES)


class Tidy(logging.Filter):
    """Removes keys in e-mailed links, passwords in URLs, tokens, and an outage's tracebacks."""

    def filter(self, record: logging.LogRecord) -> bool:
        message, error = record.getMessage(), record.exc_info and record.exc_info[1]
        if _is_outage(error):
            cause = str(error).partition("\n")[0] or type(error).__name__
            message, record.exc_info = f"{message}: {cause}", None
        record.msg, record.args = _SECRET.sub("***", message), ()
        return True


@contextmanager
def surviving(job: str) -> Iterator[None]:
    """For work that will be tried again: logs a failure, at most every few seconds, and goes on."""
    try:
        yield
    except Exception:
        if time.monotonic() >= _last_reported.get(job, -_QUIET_SECONDS) + _QUIET_SECONDS:
            _last_reported[job] = time.monotonic()
            logger.exception("%s failed", job)
