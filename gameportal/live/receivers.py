"""What open pages are told of, whatever the feature."""

from functools import partial
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player, User
from accounts.players import player_id
from gameportal import events
from gameportal.live import topics
from gameportal.live.hub import hub
from gameportal.matches.table import Table


@receiver(events.match_changed)
def show_change(table: Table, **kwargs: Any) -> None:
    transaction.on_commit(partial(hub.publish, topics.match_message(table)))


@receiver(events.guest_adopted)
def cut_off_guest(guest: Player, **kwargs: Any) -> None:
    transaction.on_commit(partial(topics.sign_out, guest.pk))


@receiver(events.player_leaving)
def cut_off_leaver(player: Player, **kwargs: Any) -> None:
    transaction.on_commit(partial(topics.sign_out, player.pk))


@receiver(user_logged_out)
def cut_off_other_tabs(request: HttpRequest, **kwargs: Any) -> None:
    if player := player_id(request):
        topics.sign_out(player, request.session.session_key)


@receiver(post_save, sender=User)
def cut_off_deactivated_or_reset(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    has_new_password, instance.has_new_password = instance.has_new_password, False
    if (has_new_password or not instance.is_active) and not (created or raw):
        transaction.on_commit(partial(topics.sign_out, instance.player.pk))
