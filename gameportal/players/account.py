"""A person's own account: their data, and leaving."""

from typing import Any, cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.forms import PasswordForm
from accounts.models import Player, User
from gameportal import events
from gameportal.matches.holders import delete_account
from gameportal.web import downloads, throttle


@login_required
@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    return render(request, "players/settings.html")


@login_required
@require_safe
@never_cache
def data(request: HttpRequest) -> StreamingHttpResponse:
    throttle.limit_hourly(request, "exports")
    answers: Any = events.collecting_data.send(Player, player=cast(User, request.user).player)
    return downloads.zip_download((file for _, files in answers for file in files), "my-data.zip")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "players/delete.html", {"form": form}, status=422 if form.errors else 200
        )
    auth.logout(request)
    delete_account(user)
    messages.info(request, _("Your account has been deleted."))
    return redirect("lobby")
