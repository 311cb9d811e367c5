from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import timezone

from gameportal.config.logs import DATABASE_OUTAGES, surviving
from gameportal.core.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES
from gameportal.core.refusals import TooLargeError, outage
from gameportal.core.text import Text, UserError
from gameportal.web import errors, throttle
from gameportal.web.timezones import zone_of

_ACCOUNT_FORMS = ("/accounts/login/", "/accounts/signup/", "/accounts/password/reset/")

View = TypeVar("View", bound=Callable[..., Any])


def takes_uploads(view: View) -> View:
    """Lets a view's requests be as large as a record file."""
    view.takes_uploads = True  # type: ignore[attr-defined]
    return view


class GuardMiddleware:
    """Turns away what no view should see, and turns a view's refusal into an answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
            if errors.is_for_api(request):
                session_key = request.headers.get("Authorization", "").rpartition(" ")[2]
            throttle.limit_rate(throttle.address_of(request), session_key)
            if request.method == "POST" and request.path.startswith(_ACCOUNT_FORMS):
                throttle.limit_account_forms(request)
            _refuse_nul(request)
            _refuse_large(request)
        except UserError as error:
            return errors.refused(request, error, bare=True)
        with timezone.override(zone_of(request)):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UserError):
            return errors.refused(request, error)
        if isinstance(error, DATABASE_OUTAGES):
            with surviving("A request"):
                raise error
            return errors.refused(request, outage(), bare=True)
        return None


def _refuse_nul(request: HttpRequest) -> None:
    """PostgreSQL cannot so much as search for a NUL."""
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        raise UserError("nul", Text("The address holds a character that is not allowed."))


def _refuse_large(request: HttpRequest) -> None:
    size, limit = int(request.META.get("CONTENT_LENGTH") or 0), MAX_REQUEST_BYTES
    with suppress(Resolver404):
        if size > limit and hasattr(resolve(request.path_info).func, "takes_uploads"):
            limit = MAX_UPLOAD_BYTES
    if size > limit:
        text = Text("The request is larger than %(limit)d KB.", limit=limit // 1000)
        raise TooLargeError("too_large", text)
