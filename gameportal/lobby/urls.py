from django.urls import path

from gameportal.lobby import opening

urlpatterns = [
    path("play/<game:game>/", opening.play, name="play"),
    path("seek/<game:game>/", opening.seek, name="seek"),
]
