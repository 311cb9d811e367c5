"""Every address of the site. docs/reference.md says which are promised."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

import gameportal.web.converters  # noqa: F401 - registers them
from gameportal.classes.pupil_views import front_page
from gameportal.games import GAMES
from gameportal.web import health, installed

# Staff sign in through the same throttled form as everyone else.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", front_page, name="lobby"),
    path("", include("gameportal.lobby.urls")),
    path("", include("gameportal.match_pages.urls")),
    path("", include("gameportal.phrases.urls")),
    path("", include("gameportal.notices.urls")),
    path("", include("gameportal.learning.urls")),
    path("", include("gameportal.history.urls")),
    path("", include("gameportal.players.urls")),
    path("", include("gameportal.sign_in.urls")),
    path("", include("gameportal.privacy.urls")),
    path("", include("gameportal.moderation.urls")),
    path("", include("gameportal.tournaments.urls")),
    path("", include("gameportal.classes.urls")),
    path("", include("gameportal.api.urls")),
    *(path(f"{game.slug}/", include(game.urls)) for game in GAMES.values() if game.urls),
    path("admin/", admin.site.urls),
    path("healthz", health.health, name="health"),
    path("readyz", health.ready, name="ready"),
    path("manifest.webmanifest", installed.manifest, name="manifest"),
    path("service-worker.js", installed.service_worker, name="service-worker"),
    path("offline/", installed.offline, name="offline"),
    path("language/", set_language, name="set_language"),
]

handler400 = "gameportal.web.errors.bad_request"
handler403 = "gameportal.web.errors.forbidden"
handler404 = "gameportal.web.errors.not_found"
handler500 = "gameportal.web.errors.server_error"
