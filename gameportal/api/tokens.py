"""A token has 256 random bits, so a quick hash keeps it as safe as a slow one would."""

import hashlib
import secrets

from django.db import transaction

from gameportal.api import topics
from gameportal.api.models import Bot
from gameportal.core.refusals import UnauthorizedError
from gameportal.core.text import Text
from gameportal.live.topics import announce

# By which `config.logs` knows one.
_PREFIX = "gpbot_"


def issue(bot: Bot) -> str:
    """The bot's earlier token stops working."""
    token = _PREFIX + secrets.token_hex(32)
    _store(bot, _hash(token))
    return token


def revoke(bot: Bot) -> None:
    _store(bot, "")


@transaction.atomic
def _store(bot: Bot, token_hash: str) -> None:
    bot.token_hash = token_hash
    bot.save(update_fields=["token_hash"])
    announce(topics.of_token(bot.pk), topics.BOTS)


def bearer_of(authorization: str) -> Bot:
    """From the header's value."""
    scheme, _, token = authorization.partition(" ")
    bots = Bot.objects.may_play().select_related("player", "owner")
    if scheme.lower() == "bearer" and (bot := bots.filter(token_hash=_hash(token.strip())).first()):
        return bot
    text = Text("Send “Authorization: Bearer TOKEN”, with a bot's token that has not been revoked.")
    raise UnauthorizedError("bad_token", text)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
