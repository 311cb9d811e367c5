from django.urls import path

from gameportal.moderation import views

urlpatterns = [
    path("m/<code:code>/report/", views.report_match, name="report-match"),
    path("players/<str:username>/report/", views.report_player, name="report-player"),
    path("blocks/", views.blocks, name="blocks"),
]
