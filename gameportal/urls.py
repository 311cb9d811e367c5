"""Each feature and game brings its own routes. docs/reference.md says which are promised."""

from django.conf import settings
from django.urls import include, path
from django.views.i18n import set_language

from gameportal.web import health
from gameportal.web.routes import modules_of

urlpatterns = [
    *(path("", include(module)) for module in modules_of(settings.FEATURES, "urls").values()),
    *(
        path(f"{label}/", include(module))
        for label, module in modules_of(settings.GAME_APPS, "urls").items()
    ),
    path("healthz", health.health, name="health"),
    path("readyz", health.ready, name="ready"),
    path("language/", set_language, name="set_language"),
]

handler400 = "gameportal.web.errors.bad_request"
handler403 = "gameportal.web.errors.forbidden"
handler404 = "gameportal.web.errors.not_found"
handler500 = "gameportal.web.errors.server_error"
