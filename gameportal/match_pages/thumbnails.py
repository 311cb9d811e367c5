from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.http import require_safe

from gameportal.matches.table import Table

_YEAR = 365 * 24 * 3600


@require_safe
def thumbnail(request: HttpRequest, code: str) -> HttpResponse:
    """The position as a spectator sees it. With the match's version as `v`, it never changes."""
    table = Table.read(code)
    response = HttpResponse(
        table.game.picture(table.game.rules.view(table.state, None)), "image/svg+xml"
    )
    if request.GET.get("v") == str(table.match.version):
        patch_cache_control(response, max_age=_YEAR, immutable=True)
    else:
        add_never_cache_headers(response)
    return response
