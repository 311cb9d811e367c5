from typing import Any

from django.template import Context

from accounts.models import User
from gameportal.live.parts import ON_EVERY_PAGE
from gameportal.lobby.parts import Challenges
from gameportal.web.slots import fill


def _challenges(context: Context) -> dict[str, Any] | None:
    user = context.get("user")
    return Challenges(user.player.pk).load() if isinstance(user, User) else None


fill("notices", Challenges.template, _challenges)
ON_EVERY_PAGE.append(lambda v: Challenges(v.player_id) if v.player_id and v.has_account else None)
