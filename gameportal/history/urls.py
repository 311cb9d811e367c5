from django.urls import path

from gameportal.history import files, views

urlpatterns = [
    path("matches/", views.everyone, name="matches"),
    path("history/", views.own, name="history"),
    path("history/imported/", views.imported, name="imported"),
    path("history/export/", files.export, name="export"),
    path("history/imported/<code:code>/delete/", files.delete_import, name="delete-import"),
    path("import/", files.import_records, name="import"),
    path("players/<str:username>/matches/", views.of_player, name="player-matches"),
]
