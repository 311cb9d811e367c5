"""Dates are shown and filtered in the reader's time zone, which their browser puts in a cookie."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest

_known = cache(available_timezones)


def zone_of(request: HttpRequest) -> str:
    name = request.COOKIES.get("timezone")
    return name if name and name in _known() else settings.TIME_ZONE
