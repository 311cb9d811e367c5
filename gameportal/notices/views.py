from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.players import ensure_player, player_id
from gameportal.notices import board, devices, push
from gameportal.notices.forms import DeviceForm, MailForm
from gameportal.notices.mail import confirmed_address
from gameportal.notices.models import Notice, Subscription
from gameportal.web.links import public_url
from gameportal.web.shortcuts import cleaned
from gameportal.web.timezones import zone_of


@require_POST
def put_aside(request: HttpRequest, number: int, *, and_earlier: bool = False) -> HttpResponse:
    """Never a later one, which its reader has not seen."""
    own = Notice.objects.filter(player=player_id(request) or 0)
    board.put_aside(own.filter(pk__lte=number) if and_earlier else own.filter(pk=number))
    return HttpResponse(status=204)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    """Push is for anyone, and the page's script sets it. Mail needs an account."""
    if not isinstance(request.user, User):
        if request.method == "POST":
            return redirect_to_login(request.path)
        return render(request, "notices/settings.html")
    player = request.user.player
    stored = Subscription.objects.filter(player=player).first()
    initial = {"by_mail": bool(stored), "language": stored.language if stored else get_language()}
    form = MailForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        context = {"form": form, "address": confirmed_address(player)}
        return render(request, "notices/settings.html", context, status=422 if form.errors else 200)
    if form.cleaned_data["by_mail"]:
        language = form.cleaned_data["language"] or get_language()
        wish = {"language": language, "zone": zone_of(request), "site": public_url(request, "")}
        Subscription.objects.update_or_create(player=player, defaults=wish)
    elif stored:
        stored.delete()
    messages.info(request, gettext("Saved."))
    return redirect("notice-settings")


@require_safe
def push_key(request: HttpRequest) -> HttpResponse:
    return HttpResponse(push.public_key(), "text/plain")


@require_POST
def start_push(request: HttpRequest) -> HttpResponse:
    subscription = cleaned(DeviceForm(request.POST))
    devices.remember(request, ensure_player(request), **subscription)
    return HttpResponse(status=204)


@require_POST
def stop_push(request: HttpRequest) -> HttpResponse:
    devices.forget(request)
    return HttpResponse(status=204)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookie. Merely opening it does nothing."""
    subscription = Subscription.objects.filter(token=token)
    if request.method == "POST":
        subscription.delete()
    return render(request, "notices/unsubscribe.html", {"is_subscribed": subscription.exists()})
