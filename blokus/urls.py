from django.urls import include, path

from blokus import views
from blokus.review import views as review

_of_a_match = [
    path("<code:code>/<number:ply>.svg", views.position_svg, name="svg"),
    path("<code:code>/<number:ply>.png", views.position_png, name="png"),
    path("<code:code>/<number:ply>/play/", views.play_from, name="play-from"),
    path("<code:code>/<number:ply>/retry/", review.retry, name="retry"),
    path("<code:code>/review/", review.review, name="review"),
    path("<code:code>/review/record/", review.record, name="review-record"),
]

urlpatterns = [
    path("puzzles/", include("blokus.puzzles.urls")),
    path("", include("blokus.studies.urls")),
    path("", include((_of_a_match, "blokus"))),
]
