"""Making a bot's account."""

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.db import transaction

from accounts.models import Player, User
from gameportal.api.models import Bot
from gameportal.core.refusals import TooManyError
from gameportal.core.text import Text


@transaction.atomic
def create(name: str, owner: Player | None) -> Bot:
    """Raises ValidationError for a name that a person could not sign up with."""
    if owner:
        Player.objects.select_for_update(no_key=True).get(pk=owner.pk)
        if (count := owner.bots.count()) >= settings.LIMITS.bots:
            text = Text("You have %(count)d bots. Delete one first.", count=count)
            raise TooManyError("too_many_bots", text)
    player = User.objects.create_user(get_adapter().clean_username(name)).player
    player.is_bot = True
    player.save(update_fields=["is_bot"])
    return Bot.objects.create(player=player, owner=owner)
