from collections.abc import Iterator

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameportal.config.connections import sqlite_file
from gameportal.core.text import Text
from gameportal.jobs import pulse
from gameportal.matches import uptime
from gameportal.web import throttle


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """The middleware answers 503 if the query fails."""
    uptime.last_beat()
    return HttpResponse("ok\n", "text/plain")


@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """200 only if people can really play. Otherwise a line for each thing that is wrong."""
    found = list(map(str, problems()))
    return HttpResponse("\n".join(found or ["ok"]) + "\n", "text/plain", 503 if found else 200)


def problems() -> list[Text]:
    return [*_database_problems(), *_redis_problems()]


def _database_problems() -> Iterator[Text]:
    try:
        if pulse.WORKER not in pulse.beating():
            yield Text(
                "worker: none has been seen in the last %(seconds)d s",
                seconds=pulse.SILENCE.seconds,
            )
        pulse.beat("readyz")
    except DatabaseError as error:
        # Its own words may name a host or a path.
        if "full" in str(error) or "No space" in str(error):
            yield Text("database: the disk is full")
        elif (file := sqlite_file()) and not file.exists():
            yield Text("database: its file has been removed")
        else:
            yield Text("database: it takes no writes")


def _redis_problems() -> Iterator[Text]:
    if settings.REDIS_URL and not throttle.in_redis().storage.check():
        yield Text("redis: it does not answer")
