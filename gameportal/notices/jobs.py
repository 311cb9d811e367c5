from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from gameportal.jobs.queue import Queue, job
from gameportal.mail.jobs import send_later
from gameportal.matches.changes import changing
from gameportal.models import Match
from gameportal.notices import board, devices, mail, push
from gameportal.notices.models import Device, Kind, Notice, Subscription
from gameportal.notices.wording import shown

_KEPT = timedelta(days=60)
_LOOK_AGAIN = timedelta(minutes=10)
# For a page that is open to take its reader to the table, and between looks at whether they left.
_TO_ARRIVE, _TO_LEAVE = timedelta(seconds=4), timedelta(seconds=15)
_LONGEST_WARNING = timedelta(days=1)


@job("notices.tidy", Queue.TIDYING, every=timedelta(days=1))
def tidy() -> None:
    board.take_down(Notice.objects.filter(created_at__lt=timezone.now() - _KEPT))
    session_length = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    Device.objects.filter(renewed_at__lt=timezone.now() - session_length).delete()


@job("notices.mail", Queue.PROMPT)
@transaction.atomic
def mail_if_away(notice_id: int) -> timedelta | None:
    notice = Notice.objects.select_for_update().filter(pk=notice_id, is_mailed=False).first()
    subscription = notice and Subscription.objects.filter(player=notice.player_id).first()
    if not (
        notice and subscription and (address := mail.confirmed_address(player := notice.player))
    ):
        return None
    if player.is_online:
        return _LOOK_AGAIN
    (item,) = shown([notice])
    if not item.is_unasked or subscription.takes_another_challenge:
        with translation.override(subscription.language), timezone.override(subscription.zone):
            send_later(mail.message(item, subscription, address), player.pk)
        if item.is_unasked:
            subscription.count_challenge()
    Notice.objects.filter(pk=notice.pk).update(is_mailed=True)
    return None


@job("notices.push", Queue.PUSH)
def push_unless_looking(notice_id: int, device_id: int) -> timedelta | None:
    now = timezone.now()
    device = Device.objects.select_related("player__user").filter(pk=device_id).first()
    # The device may have changed hands since.
    notices = Notice.objects.filter(pk=notice_id, player__devices=device_id)
    if not (device and (items := shown(notices))):
        return None
    (item,) = items
    if not devices.is_signed_in(device):
        device.delete()
        return None
    if device.resting_until and device.resting_until > now:
        return device.resting_until - now
    age = now - item.notice.created_at
    if device.player.is_online and age < _TO_ARRIVE:
        return _TO_ARRIVE - age
    if item.row and item.row.own is not None and item.row.seats[item.row.own].is_looking:
        return min(max(age / 4, _TO_LEAVE), _LOOK_AGAIN)
    if item.is_unasked and not device.takes_another_challenge:
        return None
    with translation.override(device.language), timezone.override(device.zone):
        rest = push.send(device, item)
    if item.is_unasked and not rest:
        device.count_challenge()
    return rest


@job("notices.tell_if_gone", Queue.PROMPT)
def tell_if_gone(code: str, number: int, kind: str, version: int) -> None:
    if not Match.objects.filter(code=code, version=version).exists():
        return
    with changing(code) as table:
        seat = table.seats[number]
        is_told = Notice.objects.filter(player=seat.player_id, match=table.match.pk).exists()
        if seat.player_id and table.match.version == version and not (seat.is_looking or is_told):
            board.give(seat.player_id, Kind(kind), table.match)


def warning(match: Match) -> timedelta:
    days = match.time_control.days if match.time_control else 0
    return min(timedelta(days=days) / 4, _LONGEST_WARNING)


@job("notices.remind", Queue.PROMPT)
def remind(code: str) -> timedelta | None:
    with changing(code) as table:
        match = table.match
        if match.to_move is None or match.due_at is None:
            return None
        # Downtime may have moved the deadline.
        if (early := match.due_at - warning(match) - timezone.now()) > timedelta():
            return early
        player = table.seats[match.to_move].player_id
        if (
            player
            and not Notice.objects.filter(player=player, match=match.pk, kind=Kind.HURRY).exists()
        ):
            board.give(player, Kind.HURRY, match)
    return None
