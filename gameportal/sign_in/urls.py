from django.urls import include, path

from gameportal.sign_in import addresses

urlpatterns = [
    # These take the place of allauth's own.
    path("accounts/email/", addresses.change, name="account_email"),
    path("accounts/confirm-email/<str:key>/", addresses.confirm, name="account_confirm_email"),
    path("accounts/", include("allauth.account.urls")),
]
