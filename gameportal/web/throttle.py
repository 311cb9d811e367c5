"""Counts requests in fixed windows: in Redis if there is one, so that processes share them."""

import hashlib
import time
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from limits import (
    RateLimitItem,
    RateLimitItemPerHour,
    RateLimitItemPerMinute,
    RateLimitItemPerSecond,
)
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis.backoff import NoBackoff
from redis.retry import Retry

from gameportal.config.logs import surviving
from gameportal.core.refusals import TooManyError
from gameportal.core.text import Text
from gameportal.web.windows import LocalWindows

_BURST_SECONDS = 10
_REDIS_REST_SECONDS = 5

in_memory = LocalWindows()
_redis_rests_until = 0.0


def limit_rate(address: str, session_key: str | None) -> None:
    """For each request, and each command that comes by socket."""
    limits, allowed = settings.LIMITS, True
    if session_key:
        digest = hashlib.sha256(session_key.encode(errors="replace")).hexdigest()[:20]
        allowed = _hit(_burst(limits.requests_per_session), "session", digest)
    if not (_hit(_burst(limits.requests_per_address), "address", address) and allowed):
        raise TooManyError("too_fast", Text("Too many requests. Wait a few seconds."))


def limit_hourly(request: HttpRequest, name: str) -> None:
    """`name` is a field of `Limits`."""
    limit = getattr(settings.LIMITS, name)
    if not _hit(RateLimitItemPerHour(limit), name, address_of(request)):
        raise TooManyError(
            "too_often", Text("That is allowed %(limit)d times an hour. Try later.", limit=limit)
        )


def limit_account_forms(request: HttpRequest) -> None:
    if not _hit(
        RateLimitItemPerMinute(settings.LIMITS.account_forms), "account", address_of(request)
    ):
        raise TooManyError("too_often", Text("Too many attempts. Wait a minute."))


def limit_mail_to(recipient: str) -> None:
    """Anyone can make the site write to any address, so each may be written to only so often."""
    digest = hashlib.sha256(recipient.lower().encode()).hexdigest()[:20]
    if not _hit(RateLimitItemPerHour(settings.LIMITS.mails_per_recipient), "mail", digest):
        raise TooManyError("too_often", Text("That address has had enough e-mails for an hour."))


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def _burst(limit: int) -> RateLimitItem:
    return RateLimitItemPerSecond(limit, _BURST_SECONDS)


def _hit(limit: RateLimitItem, *key: str) -> bool:
    """While Redis is away each process counts alone, and seldom stops to ask it."""
    global _redis_rests_until
    if settings.REDIS_URL and time.monotonic() >= _redis_rests_until:
        with surviving("Counting requests in Redis"):
            return in_redis().hit(limit, *key)
        _redis_rests_until = time.monotonic() + _REDIS_REST_SECONDS
    return in_memory.hit(limit, key)


def forget_counts_in_redis() -> None:
    if settings.REDIS_URL:
        with surviving("Clearing the counts in Redis"):
            in_redis().storage.reset()


@cache
def in_redis() -> FixedWindowRateLimiter:
    """Fails fast, since a request is waiting."""
    storage = RedisStorage(
        settings.REDIS_URL.replace("unix://", "redis+unix://", 1),
        key_prefix=settings.REDIS_PREFIX,
        socket_timeout=0.25,
        socket_connect_timeout=0.25,
        retry=Retry(NoBackoff(), 0),  # type: ignore[arg-type]
    )
    return FixedWindowRateLimiter(storage)
