from django.urls import include, path

from gameportal.players import account, guests, views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<str:username>/", views.profile, name="profile"),
    path("name/", guests.change_name, name="guest-name"),
    path("accounts/settings/", account.settings, name="account"),
    path("accounts/data/", account.data, name="account-data"),
    path("accounts/delete/", account.delete, name="account-delete"),
    path("accounts/", include("allauth.account.urls")),
]
