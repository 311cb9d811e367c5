"""A person's own account: their data, and leaving."""

from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.forms import PasswordForm
from accounts.models import User
from gameportal import exports, throttle
from gameportal.matches.holders import delete_account


@login_required
@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    return render(request, "account/settings.html")


@login_required
@require_safe
@never_cache
def data(request: HttpRequest) -> HttpResponse:
    throttle.limit_hourly(request, "exports")
    bundle = exports.personal_data(cast(User, request.user))
    return exports.download(bundle, "my-data.zip", "application/zip")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PasswordForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "account/delete.html", {"form": form}, status=422 if form.errors else 200
        )
    auth.logout(request)
    delete_account(user)
    messages.info(request, _("Your account has been deleted."))
    return redirect("lobby")
