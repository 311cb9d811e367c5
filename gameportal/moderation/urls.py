from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import path

# Staff sign in through the same throttled form as everyone else.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [path("admin/", admin.site.urls)]
