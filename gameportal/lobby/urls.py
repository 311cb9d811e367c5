from django.urls import path

from gameportal.lobby import opening, seeking, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("play/<game:game>/", opening.play, name="play"),
    path("seek/<game:game>/", seeking.seek, name="seek"),
    path("pairing/", seeking.wait, name="pairing"),
    path("pairing/cancel/", seeking.cancel, name="pairing-cancel"),
]
