from django.urls import URLPattern, URLResolver, include, path

from gameportal.match_pages import actions, invitations, replay, thumbnails, views

seat_routes = [
    path("", views.seat, name="seat"),
    path("log/", views.log, name="log"),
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
    path("", views.match, name="match"),
    path("log/", views.log, name="log"),
    path("join/", invitations.join, name="join"),
    path("decline/", invitations.decline, name="decline-challenge"),
    path("at/<number:ply>/", replay.replay, name="replay"),
    path("thumbnail.svg", thumbnails.thumbnail, name="thumbnail"),
    path("record/", replay.record, name="record"),
    path("seat/<number:seat>/", include(seat_routes)),
]

urlpatterns = [
    path("m/<code:code>/", include(match_routes)),
    path("rules/<game:game>/", views.rules, name="rules"),
]
