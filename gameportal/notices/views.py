from typing import cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.players import player_id
from gameportal.notices import board
from gameportal.notices.mail import confirmed_address
from gameportal.notices.models import Notice, Subscription
from gameportal.web.links import public_url


class MailForm(forms.Form):
    by_mail = forms.BooleanField(label=_("Send me my notices by e-mail"), required=False)
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES, required=False)


@require_POST
def put_aside(request: HttpRequest, number: int, *, and_earlier: bool = False) -> HttpResponse:
    """Never a later one, which its reader has not seen."""
    own = Notice.objects.filter(player=player_id(request) or 0)
    board.take_down(own.filter(pk__lte=number) if and_earlier else own.filter(pk=number))
    return HttpResponse(status=204)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def choose_mail(request: HttpRequest) -> HttpResponse:
    player = cast(User, request.user).player
    stored = Subscription.objects.filter(player=player).first()
    initial = {"by_mail": bool(stored), "language": stored.language if stored else get_language()}
    form = MailForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        context = {"form": form, "address": confirmed_address(player)}
        return render(request, "notices/settings.html", context, status=422 if form.errors else 200)
    if form.cleaned_data["by_mail"]:
        language = form.cleaned_data["language"] or get_language()
        wish = {"language": language, "site": public_url(request, "")}
        Subscription.objects.update_or_create(player=player, defaults=wish)
    elif stored:
        stored.delete()
    messages.info(request, gettext("Saved."))
    return redirect("notice-settings")


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookie. Merely opening it does nothing."""
    subscription = Subscription.objects.filter(token=token)
    if request.method == "POST":
        subscription.delete()
    return render(request, "notices/unsubscribe.html", {"is_subscribed": subscription.exists()})
