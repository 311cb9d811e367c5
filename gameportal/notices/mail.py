"""Notices by mail, for those who asked: each at most once, and only while they are away."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import Player
from gameportal.jobs.mail import send_later
from gameportal.jobs.queue import Queue, job
from gameportal.notices.models import Kind, Notice, Subscription
from gameportal.notices.wording import Shown, shown

_LOOK_AGAIN = timedelta(minutes=10)
# Anyone can send a challenge, so these could otherwise fill an inbox.
_CHALLENGES_A_DAY = 10


def confirmed_address(player: Player) -> str | None:
    confirmed = EmailAddress.objects.filter(
        user=player.user_id, user__is_active=True, verified=True
    )
    address: str | None = confirmed.order_by("-primary").values_list("email", flat=True).first()
    return address


@job("notices.mail", Queue.PROMPT)
@transaction.atomic
def mail_if_away(notice_id: int) -> timedelta | None:
    notice = Notice.objects.select_for_update().filter(pk=notice_id, is_mailed=False).first()
    subscription = notice and Subscription.objects.filter(player=notice.player_id).first()
    if not (notice and subscription and (address := confirmed_address(player := notice.player))):
        return None
    if player.online_until and player.online_until > timezone.now():
        return _LOOK_AGAIN
    (item,) = shown([notice])
    if not _is_one_too_many(item):
        with translation.override(subscription.language):
            send_later(_message(item, subscription, address), player.pk)
    Notice.objects.filter(pk=notice.pk).update(is_mailed=True)
    return None


def _is_one_too_many(item: Shown) -> bool:
    is_unasked = (
        item.row and item.row.own is None and item.notice.kind in (Kind.CHALLENGE, Kind.EXPIRED)
    )
    if not is_unasked:
        return False
    key = f"challenge-mails:{item.notice.player_id}:{timezone.now().date()}"
    cache.set(key, count := cache.get(key, 0) + 1, timedelta(days=1).total_seconds())
    return bool(count > _CHALLENGES_A_DAY)


def _message(item: Shown, subscription: Subscription, address: str) -> EmailMessage:
    site = settings.PUBLIC_URL or subscription.site
    stop = site + reverse("unsubscribe", args=[subscription.token])
    context = {"item": item, "link": site + (item.url or "/"), "stop": stop}
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + " ".join(item.text.split())
    return EmailMessage(
        subject, render_to_string("notices/mail.txt", context), to=[address], headers=headers
    )
