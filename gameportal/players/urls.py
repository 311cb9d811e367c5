from django.urls import include, path

from gameportal.players import account, addresses, guests, views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<str:username>/", views.profile, name="profile"),
    path("name/", guests.change_name, name="guest-name"),
    path("accounts/profile/", views.own_profile, name="own-profile"),
    path("accounts/settings/", account.settings, name="account"),
    path("accounts/data/", account.data, name="account-data"),
    path("accounts/delete/", account.delete, name="account-delete"),
    # These take the place of allauth's own.
    path("accounts/email/", addresses.change, name="account_email"),
    path("accounts/confirm-email/<str:key>/", addresses.confirm, name="account_confirm_email"),
    path("privacy/", views.privacy, name="privacy"),
    path("accounts/", include("allauth.account.urls")),
]
