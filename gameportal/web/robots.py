"""Asks search engines to leave out every page but the few that are about nobody.

Not in robots.txt: an engine that may not fetch a page never learns that it should drop it.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]
_FINDABLE = ("lobby", "rules", "privacy")


def keep_out_of_search(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, route = get_response(request), request.resolver_match
        if not (route and route.view_name in _FINDABLE):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
