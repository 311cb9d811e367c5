from django.urls import path

from blokus.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("<code:key>/record/", views.record, name="record"),
    path("<code:key>/picture.png", views.picture, name="picture"),
]
