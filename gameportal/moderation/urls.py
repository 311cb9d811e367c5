from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import path

from gameportal.moderation import views

# Staff sign in through the same throttled form as everyone else.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("m/<code:code>/report/", views.report_match, name="report-match"),
    path("players/<str:username>/report/", views.report_player, name="report-player"),
    path("blocks/", views.blocks, name="blocks"),
    path("admin/", admin.site.urls),
]
