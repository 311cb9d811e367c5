from typing import Any

from allauth.account.signals import password_changed
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player, User
from gameportal import events
from gameportal.live.topics import announce
from gameportal.matches.table import Table
from gameportal.models import Match, Seat
from gameportal.notices import board, devices, turns
from gameportal.notices.models import Notice


@receiver(events.match_changed)
def follow_match(table: Table, before: dict[str, Any], **kwargs: Any) -> None:
    turns.follow(table, before)


@receiver(events.guest_adopted)
def keep_notices(guest: Player, account: Player, **kwargs: Any) -> None:
    known = account.notices.exclude(match=None).values("match")
    guest.notices.exclude(match__in=known).update(player=account)
    announce(board.topic(account.pk))


@receiver(events.guest_adopted)
def keep_devices(guest: Player, account: Player, **kwargs: Any) -> None:
    devices.hand_over(guest.devices.all(), account)


@receiver(password_changed)
def keep_this_device(request: HttpRequest, user: User, **kwargs: Any) -> None:
    devices.hand_over(devices.of_session(request), user.player)


@receiver(user_logged_out)
def end_this_device(request: HttpRequest, **kwargs: Any) -> None:
    devices.forget(request)


@receiver([events.player_renamed, events.player_leaving])
def show_without_the_old_name(player: Player, **kwargs: Any) -> None:
    about = Notice.objects.filter(match__in=player.seats.values("match"))
    rivals = Seat.objects.filter(match__in=Match.objects.playing().filter(seats__player=player))
    readers = {*about.values_list("player", flat=True), *rivals.values_list("player", flat=True)}
    announce(*(board.topic(reader) for reader in readers if reader))
