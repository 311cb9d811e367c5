"""Counts requests in fixed windows: in Redis if there is one, so that processes share them."""

import hashlib
import threading
import time
from collections import Counter
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from gameportal.core.text import Text
from gameportal.logs import surviving
from gameportal.refusals import TooManyError

_BURST_SECONDS, _HOUR = 10, 3600
_COUNT = """
local counts = {}
for index, key in ipairs(KEYS) do
    counts[index] = redis.call('INCR', key)
    if counts[index] == 1 then redis.call('EXPIRE', key, ARGV[1]) end
end
return counts
"""

_lock = threading.Lock()
# For each length of window: which window it is, and the counts in it.
_local: dict[int, tuple[int, Counter[str]]] = {}


def limit_rate(request: HttpRequest) -> None:
    limits = {f"address:{_address(request)}": settings.LIMITS.requests_per_address}
    if session := request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        digest = hashlib.sha256(session.encode(errors="replace")).hexdigest()[:20]
        limits[f"session:{digest}"] = settings.LIMITS.requests_per_session
    if _exceeds(limits, _BURST_SECONDS):
        raise TooManyError("too_fast", Text("Too many requests. Wait a few seconds."))


def limit_hourly(request: HttpRequest, name: str) -> None:
    """`name` is a field of `Limits`."""
    limit = getattr(settings.LIMITS, name)
    if _exceeds({f"{name}:{_address(request)}": limit}, _HOUR):
        raise TooManyError(
            "too_often", Text("That is allowed %(limit)d times an hour. Try later.", limit=limit)
        )


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR"))


def _exceeds(limits: dict[str, int], seconds: int) -> bool:
    counts = _count(list(limits), seconds)
    return any(count > limit for count, limit in zip(counts, limits.values(), strict=True))


def _count(keys: list[str], seconds: int) -> list[int]:
    if settings.REDIS_URL:
        with surviving("Counting requests in Redis"):
            named = [f"gameportal:rate:{key}" for key in keys]
            return list(redis_client().register_script(_COUNT)(named, [seconds]))
    window = int(time.monotonic() // seconds)
    with _lock:
        if _local.get(seconds, (None,))[0] != window:
            _local[seconds] = window, Counter()
        counts = _local[seconds][1]
        counts.update(keys)
        return [counts[key] for key in keys]


@cache
def redis_client() -> Redis:
    """Fails fast, since a request is waiting."""
    return Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1)
    )
