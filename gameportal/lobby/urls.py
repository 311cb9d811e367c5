from django.urls import path

from gameportal.lobby import opening, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("play/<game:game>/", opening.play, name="play"),
    path("seek/<game:game>/", opening.seek, name="seek"),
]
