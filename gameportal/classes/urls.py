from django.urls import include, path

from gameportal.classes import club_views, pupil_views, teacher_views, views

# The first four serve a club too.
_of_one = [
    path("tournament/", views.next_tournament, name="class-tournament"),
    path("new-season/", views.new_season, name="class-new-season"),
    path("season.csv", views.season_file, name="class-season"),
    path("delete/", views.delete, name="class-delete"),
    path("", views.show, name="class"),
    path("cards/", teacher_views.print_cards, name="class-cards"),
    path("cards.csv", teacher_views.cards_file, name="class-cards-file"),
    path("report.csv", teacher_views.report_file, name="class-report"),
    path("work/", teacher_views.set_work, name="class-work"),
    path("work/<id:pk>/withdraw/", teacher_views.withdraw_work, name="class-withdraw-work"),
    path("pupils/", teacher_views.add_pupils, name="class-add-pupils"),
    path("pupils/<id:pk>/", teacher_views.pupil, name="class-pupil"),
    path("pupils/<id:pk>/card/", teacher_views.print_cards, name="class-card"),
    path("pupils/<id:pk>/new-card/", teacher_views.replace_card, name="class-new-card"),
    path("pupils/<id:pk>/remove/", teacher_views.remove_pupil, name="class-remove-pupil"),
]

urlpatterns = [
    path("classes/", views.index, name="classes"),
    path("classes/new/", views.create, {"is_class": True}, name="class-new"),
    path("classes/<code:code>/", include(_of_one)),
    path("clubs/new/", views.create, {"is_class": False}, name="club-new"),
    path("clubs/join/<slug:key>/", club_views.join, name="club-join"),
    path("clubs/<code:code>/", views.show, name="club"),
    path("clubs/<code:code>/new-link/", club_views.new_link, name="club-new-link"),
    path("clubs/<code:code>/members/<id:pk>/remove/", club_views.remove_member, name="club-remove"),
    path("card/", pupil_views.type_code, name="card"),
    path("card/<slug:key>/", pupil_views.follow_link, name="card-link"),
    path("not-me/", pupil_views.not_me, name="not-me"),
    path(
        "classmates/<id:pk>/challenge/<game:game>/", pupil_views.challenge, name="class-challenge"
    ),
]
