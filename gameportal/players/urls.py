from django.urls import path

from gameportal.players import guests, views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<str:username>/", views.profile, name="profile"),
    path("name/", guests.change_name, name="guest-name"),
    path("accounts/profile/", views.own_profile, name="own-profile"),
    path("accounts/settings/", views.settings, name="account"),
]
