"""Notices by mail, for those who asked: each at most once, and only while they are away."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import Player
from gameportal.notices.models import Subscription
from gameportal.notices.wording import Shown


def confirmed_address(player: Player) -> str | None:
    confirmed = EmailAddress.objects.filter(
        user=player.user_id, user__is_active=True, verified=True
    )
    address: str | None = confirmed.order_by("-primary").values_list("email", flat=True).first()
    return address


def message(item: Shown, subscription: Subscription, address: str) -> EmailMessage:
    site = settings.PUBLIC_URL or subscription.site
    stop = site + reverse("unsubscribe", args=[subscription.token])
    context = {
        "item": item,
        "link": site + (item.url or "/"),
        "stop": stop,
        "zone": subscription.zone,
    }
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + " ".join(item.text.split())
    return EmailMessage(
        subject, render_to_string("notices/mail.txt", context), to=[address], headers=headers
    )
