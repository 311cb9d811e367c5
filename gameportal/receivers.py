"""What signing in and out means for matches."""

from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player, User
from accounts.players import GUEST_KEY
from gameportal.live.publishing import publish_sign_out
from gameportal.matches.holders import adopt


@receiver(user_logged_in)
def keep_guest_matches(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := Player.objects.filter(pk=request.session.pop(GUEST_KEY, 0), user=None).first():
        publish_sign_out(guest.pk)
        adopt(guest, user.player)


@receiver(user_logged_out)
def cut_off_other_tabs(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        publish_sign_out(user.player.pk, request.session.session_key)


@receiver(post_save, sender=User)
def cut_off_deactivated(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if not (instance.is_active or created or raw):
        transaction.on_commit(lambda: publish_sign_out(instance.player.pk), robust=True)
