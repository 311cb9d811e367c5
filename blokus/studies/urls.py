from django.urls import path

from blokus.studies import onward, opening, setting_up, views

app_name = "studies"
urlpatterns = [
    path("studies/", opening.studies, name="list"),
    path("studies/<code:code>/", views.board, name="study"),
    path("studies/<code:code>/change/", views.change, name="change"),
    path("studies/<code:code>/engine/", views.engine, name="engine"),
    path("studies/<code:code>/record/", views.record, name="record"),
    path("studies/<code:code>/set-up/", setting_up.set_up, name="set-up"),
    path("studies/<code:code>/play/", onward.play, name="play"),
    path("studies/<code:code>/review/", onward.review, name="review"),
    path("studies/<code:code>/copy/", opening.copy, name="copy"),
    path("studies/<code:code>/delete/", views.delete, name="delete"),
    path("<code:code>/<number:ply>/study/", opening.from_match, name="from-match"),
]
