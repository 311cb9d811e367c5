from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.forms import PasswordForm
from accounts.models import User
from gameportal.matches.people import delete_account
from gameportal.privacy import personal_data
from gameportal.web import downloads, throttle


@login_required
@require_safe
@never_cache
def data(request: HttpRequest) -> StreamingHttpResponse:
    throttle.limit_hourly(request, "exports")
    return downloads.zip_download(
        personal_data.files(cast(User, request.user).player), "my-data.zip"
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "privacy/delete.html", {"form": form}, status=422 if form.errors else 200
        )
    auth.logout(request)
    delete_account(user)
    messages.info(request, _("Your account has been deleted."))
    return redirect("lobby")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/privacy.html")
