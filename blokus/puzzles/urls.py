from django.urls import path

from blokus.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("", views.next_puzzle, name="next"),
    path("daily/", views.daily, name="daily"),
    path("<code:key>/", views.solve, name="puzzle"),
    path("<code:key>/reveal/", views.reveal, name="reveal"),
    path("<code:key>/record/", views.record, name="record"),
    path("<code:key>/picture.png", views.picture, name="picture"),
]
