from django.urls import path

from blokus.studies import opening, views

app_name = "studies"
urlpatterns = [
    path("studies/", opening.studies, name="list"),
    path("studies/<code:code>/", views.board, name="study"),
    path("studies/<code:code>/change/", views.change, name="change"),
    path("studies/<code:code>/engine/", views.engine, name="engine"),
    path("studies/<code:code>/record/", views.record, name="record"),
    path("studies/<code:code>/copy/", opening.copy, name="copy"),
    path("studies/<code:code>/delete/", views.delete, name="delete"),
    path("<code:code>/<number:ply>/study/", opening.from_match, name="from-match"),
]
