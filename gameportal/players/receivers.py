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
from gameportal import events
from gameportal.matches import ratings
from gameportal.matches.holders import adopt
from gameportal.matches.table import Table
from gameportal.players import addresses
from gameportal.players.namesakes import mark_namesakes
from gameportal.web.downloads import File, json_file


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


@receiver(events.player_banned)
def give_points_back(player: Player, **kwargs: Any) -> None:
    ratings.refund(ratings.losses_to(player.pk))


@receiver(events.match_ended)
def rate(table: Table, **kwargs: Any) -> None:
    if table.match.rated:
        ratings.rate(table)


@receiver(events.collecting_data)
def give_account(player: Player, **kwargs: Any) -> list[File]:
    own = "username", "email", "pending_email", "date_joined", "last_login"
    standing = "game", "value", "uncertainty", "wins", "draws", "losses"
    changes = player.seats.exclude(rating_change=None).order_by("match_id")
    account = {name: getattr(player.user, name) for name in own} | {
        "last_seen": player.seen_at,
        "ratings": list(player.ratings.values(*standing)),
        "rating_changes": list(changes.values("match__code", "rating", "rating_change")),
    }
    return [json_file("account.json", account)]
