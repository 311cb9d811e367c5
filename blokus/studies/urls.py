from django.urls import path

from blokus.studies import opening, views

app_name = "studies"
urlpatterns = [
    path("blokus/studies/", opening.studies, name="list"),
    path("blokus/studies/<code:code>/", views.board, name="study"),
    path("blokus/studies/<code:code>/change/", views.change, name="change"),
    path("blokus/studies/<code:code>/engine/", views.engine, name="engine"),
    path("blokus/studies/<code:code>/record/", views.record, name="record"),
    path("blokus/studies/<code:code>/copy/", opening.copy, name="copy"),
    path("blokus/studies/<code:code>/delete/", views.delete, name="delete"),
    path("blokus/<code:code>/<number:ply>/study/", opening.from_match, name="from-match"),
]
