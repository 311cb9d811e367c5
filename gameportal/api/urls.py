from django.urls import path

import gameportal.api.routes  # noqa: F401 - registers them
from gameportal.api import views
from gameportal.api.base import api

urlpatterns = [
    path("api/", api.urls),
    path("accounts/bots/", views.own_bots, name="bots"),
    path("accounts/bots/<id:pk>/token/", views.new_token, name="bot-token"),
    path("accounts/bots/<id:pk>/revoke/", views.revoke, name="bot-revoke"),
    path("accounts/bots/<id:pk>/delete/", views.delete, name="bot-delete"),
    path("bots/", views.guide, name="bot-guide"),
    path("bots/example_bot.py", views.example, name="bot-example"),
    path("bots/<id:pk>/challenge/<game:game>/", views.challenge, name="bot-challenge"),
]
