from django.urls import include, path

from gameportal.tournaments import desk, views

_of_one = [
    path("", views.show, name="tournament"),
    path("projector/", views.projector, name="tournament-projector"),
    path("join/", views.join, name="tournament-join"),
    path("sit-out/", views.sit_out, name="tournament-sit-out"),
    path("withdraw/", views.withdraw, name="tournament-withdraw"),
    path("play/", views.play, name="tournament-play"),
    path("back/<str:key>/", views.come_back, name="tournament-come-back"),
    path("standings.csv", views.standings_file, name="tournament-standings"),
    path("results.csv", views.results_file, name="tournament-results"),
    path("records.zip", views.records_file, name="tournament-records"),
    path("next/", desk.next_round, name="tournament-next"),
    path("end-round/", desk.end_round, name="tournament-end-round"),
    path("finish/", desk.finish, name="tournament-finish"),
    path("change/", desk.change, name="tournament-change"),
    path("players/<id:pk>/", desk.player, name="tournament-player"),
    path("results/<id:pk>/", desk.result, name="tournament-result"),
]

urlpatterns = [
    path("t/", views.index, name="tournaments"),
    path("t/new/", desk.create, name="tournament-new"),
    path("t/plan/", desk.plan, name="tournament-plan"),
    path("t/<code:code>/", include(_of_one)),
    path("m/<code:code>/tournament/", views.of_match, name="tournament-of-match"),
]
