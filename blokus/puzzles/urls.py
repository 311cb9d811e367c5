from django.urls import path

from blokus.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("blokus/puzzles/", views.next_puzzle, name="next"),
    path("blokus/puzzles/daily/", views.daily, name="daily"),
    path("blokus/puzzles/<code:key>/", views.solve, name="puzzle"),
    path("blokus/puzzles/<code:key>/reveal/", views.reveal, name="reveal"),
    path("blokus/puzzles/<code:key>/record/", views.record, name="record"),
    path("blokus/puzzles/<code:key>/picture.png", views.picture, name="picture"),
]
