import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.adapter import MailError
from gameportal import throttle
from gameportal.core.text import Text, UserError
from gameportal.logs import surviving
from gameportal.views import errors

logger = logging.getLogger(__name__)


class GuardMiddleware:
    """Turns away what no view should see, and turns a view's refusal into an answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            throttle.limit_rate(request)
            _refuse_nul(request)
        except UserError as error:
            return errors.refused(request, error, bare=True)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UserError):
            return errors.refused(request, error)
        if isinstance(error, MailError):
            logger.error("Mail cannot be sent (check EMAIL_URL): %s", error)
            return errors.unavailable(request, _("The e-mail could not be sent. Try again later."))
        if isinstance(error, OperationalError | InterfaceError):
            with surviving("A request"):
                raise error
            return errors.unavailable(
                request, _("The database is not answering. Try again shortly.")
            )
        return None


def _refuse_nul(request: HttpRequest) -> None:
    """PostgreSQL cannot so much as search for a NUL."""
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        raise UserError("nul", Text("The address holds a character that is not allowed."))
