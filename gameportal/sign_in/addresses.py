"""An account's e-mail address. The old one holds until its owner has confirmed the new.

allauth's own change of address lets whoever holds the link confirm it, so a mistyped address would
hand the account to a stranger. It also tells the old address only when it is too late.
"""

from datetime import timedelta
from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.forms import AddressForm
from accounts.models import User
from gameportal.config.mail import has_server
from gameportal.core.refusals import ConflictError, ForbiddenError, NotFoundError
from gameportal.core.text import Text
from gameportal.web.links import public_url

_LINK_LASTS = timedelta(days=3)
# Links that are already in inboxes were signed with it.
_SALT = "gameportal.players.addresses"


def ask_to_confirm(request: HttpRequest, user: User, address: str) -> None:
    user.pending_email = address.lower()
    user.save(update_fields=["pending_email"])
    key = signing.dumps([user.pk, _mark(user.pending_email)], salt=_SALT)
    link = public_url(request, reverse("account_confirm_email", args=[key]))
    _write("confirm", user, user.pending_email, link=link)


def tell_of_link(request: HttpRequest, address: str) -> None:
    text = _("We have sent a link to %(address)s. Follow it to confirm your address.")
    if not has_server():
        text = _(
            "This site has no mail server. Ask whoever runs it for the link to confirm %(address)s."
        )
    messages.info(request, text % {"address": address})


def _mark(address: str) -> str:
    return salted_hmac(_SALT, address).hexdigest()[:16]


def _write(template: str, user: User, to: str, **context: str) -> None:
    get_adapter().send_mail(f"sign_in/mail/{template}", to, {"user": user, **context})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    known = user.pending_email or user.email
    if "cancel" in request.POST:
        User.objects.filter(pk=user.pk).update(pending_email="")
        return redirect("account_email")
    is_repeat = "resend" in request.POST and known
    form = AddressForm(user, request.POST if request.method == "POST" and not is_repeat else None)
    if not (is_repeat or form.is_valid()):
        is_confirmed = EmailAddress.objects.filter(
            user=user, email=user.email, verified=True
        ).exists()
        context = {"form": form, "is_confirmed": is_confirmed}
        return render(request, "sign_in/address.html", context, status=422 if form.errors else 200)
    address = known if is_repeat else form.cleaned_data["email"]
    with transaction.atomic():
        ask_to_confirm(request, user, address)
        if user.email not in ("", address) and not is_repeat:
            _write("changing", user, user.email, new=address)
    tell_of_link(request, address)
    return redirect("account_email")


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """To replace a confirmed address takes its account too, in case the new one is mistyped."""
    try:
        owner, mark = signing.loads(key, salt=_SALT, max_age=_LINK_LASTS)
        user = User.objects.get(pk=owner, is_active=True)
    except (signing.BadSignature, User.DoesNotExist):
        raise _old_link() from None
    if request.user.is_authenticated and request.user != user:
        raise ForbiddenError(
            "other_account", Text("This link is for another account. Sign in to that one.")
        )
    if (user.email or user.is_staff) and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if not (user.pending_email and mark == _mark(user.pending_email)):
        if user.email and mark == _mark(user.email):
            return redirect("account_email")
        raise _old_link()
    if request.method != "POST":
        return render(request, "sign_in/confirm_address.html", {"owner": user})
    try:
        adopt_pending(user)
    except IntegrityError:
        raise ConflictError("address_taken", Text("Another account has that address.")) from None
    messages.info(request, _("Your address is confirmed."))
    return redirect("account_email")


def _old_link() -> NotFoundError:
    text = Text("This link is out of date. Ask for another under My account.")
    return NotFoundError("old_link", text)


@transaction.atomic
def adopt_pending(user: User) -> None:
    old, new = user.email, user.pending_email
    if old != new and User.objects.filter(email=new).exists():
        raise IntegrityError
    EmailAddress.objects.filter(user=user).delete()
    EmailAddress.objects.create(user=user, email=new, primary=True, verified=True)
    user.email, user.pending_email = new, ""
    user.save(update_fields=["email", "pending_email"])
    if old not in ("", new):
        _write("changed", user, old, new=new)
