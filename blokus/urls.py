from django.urls import include, path

from blokus import views

_of_a_match = [
    path("<code:code>/<number:ply>.svg", views.position_svg, name="svg"),
    path("<code:code>/<number:ply>.png", views.position_png, name="png"),
    path("<code:code>/review/record/", views.reviewed_record, name="review-record"),
]

urlpatterns = [
    path("puzzles/", include("blokus.puzzles.urls")),
    path("", include("blokus.studies.urls")),
    path("", include((_of_a_match, "blokus"))),
]
