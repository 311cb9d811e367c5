from django.urls import include, path

from gameportal.tournaments import files, organiser, views

_of_one = [
    path("", views.show, name="tournament"),
    path("projector/", views.projector, name="tournament-projector"),
    path("join/", views.join, name="tournament-join"),
    path("sit-out/", views.sit_out, name="tournament-sit-out"),
    path("withdraw/", views.withdraw, name="tournament-withdraw"),
    path("play/", views.play, name="tournament-play"),
    path("back/<str:key>/", views.come_back, name="tournament-come-back"),
    path("standings.csv", files.standings, name="tournament-standings"),
    path("results.csv", files.results, name="tournament-results"),
    path("records.zip", files.records, name="tournament-records"),
    path("next/", organiser.next_round, name="tournament-next"),
    path("end-round/", organiser.end_round, name="tournament-end-round"),
    path("finish/", organiser.finish, name="tournament-finish"),
    path("change/", organiser.change, name="tournament-change"),
    path("time/", organiser.reschedule, name="tournament-time"),
    path("players/<id:pk>/", organiser.player, name="tournament-player"),
    path("results/<id:pk>/", organiser.result, name="tournament-result"),
]

urlpatterns = [
    path("t/", views.index, name="tournaments"),
    path("t/new/", organiser.create, name="tournament-new"),
    path("t/plan/", organiser.plan, name="tournament-plan"),
    path("t/<code:code>/", include(_of_one)),
    path("m/<code:code>/tournament/", views.of_match, name="tournament-of-match"),
]
