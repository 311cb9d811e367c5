from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation

from gameportal.jobs.queue import Queue, job
from gameportal.mail.jobs import send_later
from gameportal.matches.changes import changing
from gameportal.models import Match
from gameportal.notices import board, mail
from gameportal.notices.models import Kind, Notice, Subscription
from gameportal.notices.wording import shown

_KEPT = timedelta(days=60)
_LOOK_AGAIN = timedelta(minutes=10)
_LONGEST_WARNING = timedelta(days=1)


@job("notices.tidy", Queue.TIDYING, every=timedelta(days=1))
def tidy() -> None:
    board.take_down(Notice.objects.filter(created_at__lt=timezone.now() - _KEPT))


@job("notices.mail", Queue.PROMPT)
@transaction.atomic
def mail_if_away(notice_id: int) -> timedelta | None:
    notice = Notice.objects.select_for_update().filter(pk=notice_id, is_mailed=False).first()
    subscription = notice and Subscription.objects.filter(player=notice.player_id).first()
    if not (
        notice and subscription and (address := mail.confirmed_address(player := notice.player))
    ):
        return None
    if player.online_until and player.online_until > timezone.now():
        return _LOOK_AGAIN
    (item,) = shown([notice])
    if not mail.is_one_too_many(item, subscription):
        with translation.override(subscription.language):
            send_later(mail.message(item, subscription, address), player.pk)
    Notice.objects.filter(pk=notice.pk).update(is_mailed=True)
    return None


@job("notices.tell_if_gone", Queue.PROMPT)
def tell_if_gone(code: str, number: int, kind: str, version: int) -> None:
    if not Match.objects.filter(code=code, version=version).exists():
        return
    with changing(code) as table:
        seat = table.seats[number]
        is_told = Notice.objects.filter(player=seat.player_id, match=table.match.pk).exists()
        if seat.player_id and table.match.version == version and not (seat.is_present or is_told):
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
