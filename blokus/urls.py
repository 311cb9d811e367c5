from django.urls import path

from blokus import views

app_name = "blokus"
urlpatterns = [
    path("<code:code>/<number:ply>.svg", views.position_svg, name="svg"),
    path("<code:code>/<number:ply>.png", views.position_png, name="png"),
    path("<code:code>/<number:ply>/play/", views.play_from, name="play-from"),
    path("<code:code>/review/", views.review, name="review"),
]
