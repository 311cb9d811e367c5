"""The site as an app on a phone: its manifest, its service worker, and its page for no network."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gameportal.web import statics

_PAGE_COLOUR = "#efebe3"
_ICONS = (192, "any"), (512, "any"), (512, "maskable")
# All that `web/offline.html` loads.
_OFFLINE_FILES = "tokens.css", "site.css", "preferences.js", "offline.js", "icon.svg"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"portal/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size, purpose in _ICONS
    ]
    about = {
        "name": settings.SITE_NAME,
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, so that it serves every page. A browser renews it when its text changes."""
    site = {
        "edition": f"{statics.edition()} {get_language()} {settings.SITE_NAME}",
        "offline": reverse("offline"),
        "files": [static(f"portal/{name}") for name in _OFFLINE_FILES],
        "icon": static("portal/icon-192.png"),
    }
    script = static("portal/service-worker.js")
    text = f"self.site = {json.dumps(site)};\nimportScripts({json.dumps(script)});\n"
    return HttpResponse(text, "text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since it is kept on a device that others may use."""
    return HttpResponse(render_to_string("web/offline.html"))
