from django.urls import path

from gameportal.privacy import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("accounts/data/", views.data, name="account-data"),
    path("accounts/delete/", views.delete, name="account-delete"),
]
