from contextlib import suppress
from typing import Any

from allauth.account.signals import password_reset
from django.contrib.auth.signals import user_logged_in
from django.db import IntegrityError
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import signing_in
from accounts.models import Player, User
from accounts.players import GUEST_KEY
from gameportal.matches.people import adopt
from gameportal.sign_in import addresses
from gameportal.sign_in.jobs import mark_namesakes


@receiver(user_logged_in)
def keep_what_the_guest_had(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := Player.objects.filter(pk=request.session.pop(GUEST_KEY, 0), user=None).first():
        adopt(guest, user.player)


@receiver(post_save, sender=User)
def claim_name_from_guests(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        mark_namesakes.add(instance.username)


@receiver(password_reset)
def let_back_in(user: User, **kwargs: Any) -> None:
    signing_in.lift_lockout(user)
    if user.pending_email and not user.email:
        # The link that they followed went there. Another account may have confirmed it since.
        with suppress(IntegrityError):
            addresses.adopt_pending(user)
