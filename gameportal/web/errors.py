"""An error is a page, for htmx a line in the page's toast, and for a program JSON."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.players import CLASS_KEY
from gameportal.config.logs import DATABASE_OUTAGES
from gameportal.core.refusals import outage, status_of
from gameportal.core.text import UserError

_RETRY_SECONDS = {429: "10", 503: "2"}
_CODES = {400: "malformed", 403: "forbidden", 404: "no_route", 500: "server_error"}


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _answer(
    request: HttpRequest, status: int, message: str, *, bare: bool = False, code: str = ""
) -> HttpResponse:
    """A `bare` page makes no query, and so shows nobody as signed in."""
    headers = {"Retry-After": _RETRY_SECONDS[status]} if status in _RETRY_SECONDS else {}
    if is_for_api(request):
        headers |= {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        refusal = {"code": code or _CODES[status], "message": message}
        return JsonResponse(refusal, status=status, headers=headers)
    route = request.resolver_match.kwargs if request.resolver_match else {}
    context = {"message": message, "code": status != 404 and route.get("code")}
    if status == 403 and not bare:
        context["asks_to_sign_in"] = not (
            request.user.is_authenticated or CLASS_KEY in request.session
        )
    if request.headers.get("HX-Request") == "true":
        headers |= {"HX-Retarget": "#toast", "HX-Reswap": "innerHTML"}
        html = render_to_string("web/toast.html", context)
    else:
        html = render_to_string("web/error.html", context, None if bare else request)
    return HttpResponse(html, status=status, headers=headers)


def refused(request: HttpRequest, error: UserError, *, bare: bool = False) -> HttpResponse:
    response = _answer(request, status_of(error), error.text.render(_), bare=bare, code=error.code)
    response["X-Refusal"] = error.code
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("The request is malformed, or names a host that is not in ALLOWED_HOSTS.")
    return _answer(request, 400, message, bare=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 403, _("You may not do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("The page was out of date, or cookies are blocked. Reload it and try again.")
    return _answer(request, 403, message, bare=True)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 404, _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    # The database can also fail where no view's guard sees it: in middleware, or on an error page.
    if isinstance(sys.exception(), DATABASE_OUTAGES):
        return refused(request, outage(), bare=True)
    return _answer(request, 500, _("Something went wrong on our side."), bare=True)
