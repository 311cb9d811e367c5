from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameportal.matches import uptime


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """The middleware answers 503 if the query fails."""
    uptime.last_beat()
    return HttpResponse("ok\n", "text/plain")
