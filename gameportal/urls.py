"""Every route. docs/reference.md says which of them are promised to stay."""

from importlib.util import find_spec

from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

import gameportal.converters  # noqa: F401 - registers them
from gameportal.views import (
    account,
    actions,
    history,
    lobby,
    opening,
    pairing,
    players,
    records,
    replay,
    tables,
)

# Staff sign in through the same throttled form as everyone else.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

seat_routes = [
    path("", tables.seat, name="seat"),
    path("log/", tables.log, name="log"),
    path("act/", actions.act, name="act"),
    path("resign/", actions.resign, name="resign"),
    path("abort/", actions.abort, name="abort"),
    path("claim/", actions.claim, name="claim"),
    path("hint/", actions.hint, name="hint"),
    path("<offer:kind>/offer/", actions.offer, name="offer"),
    path("<offer:kind>/accept/", actions.accept, name="accept"),
    path("<offer:kind>/decline/", actions.decline, name="decline"),
]
match_routes: list[URLPattern | URLResolver] = [
    path("", tables.match, name="match"),
    path("log/", tables.log, name="log"),
    path("join/", opening.join, name="join"),
    path("decline/", opening.decline, name="decline-challenge"),
    path("at/<number:ply>/", replay.replay, name="replay"),
    path("record/", records.record, name="record"),
    path("seat/<number:seat>/", include(seat_routes)),
]
urlpatterns = [
    path("m/<code:code>/", include(match_routes)),
    path("", lobby.lobby, name="lobby"),
    path("healthz", lobby.health, name="health"),
    path("rules/<game:game>/", lobby.rules, name="rules"),
    path("play/<game:game>/", opening.play, name="play"),
    path("seek/<game:game>/", pairing.seek, name="seek"),
    path("pairing/", pairing.wait, name="pairing"),
    path("pairing/cancel/", pairing.cancel, name="pairing-cancel"),
    path("matches/", history.everyone, name="matches"),
    path("history/", history.own, name="history"),
    path("history/imported/", history.imported, name="imported"),
    path("history/export/", records.export, name="export"),
    path("import/", records.import_records, name="import"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("players/<str:username>/", players.profile, name="profile"),
    path("players/<str:username>/matches/", history.of_player, name="player-matches"),
    path("language/", set_language, name="set_language"),
    path("accounts/settings/", account.settings, name="account"),
    path("accounts/data/", account.data, name="account-data"),
    path("accounts/delete/", account.delete, name="account-delete"),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    *(
        path(f"{app}/", include(f"{app}.urls"))
        for app in settings.GAME_APPS
        if find_spec(f"{app}.urls")
    ),
]

handler400 = "gameportal.views.errors.bad_request"
handler403 = "gameportal.views.errors.forbidden"
handler404 = "gameportal.views.errors.not_found"
handler500 = "gameportal.views.errors.server_error"
