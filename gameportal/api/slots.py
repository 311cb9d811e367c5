from typing import Any

from django.template import Context

from gameportal.api.fragments import Connected
from gameportal.live.fragments import IN_THE_LOBBY
from gameportal.web.slots import fill


def _on_a_profile(context: Context) -> dict[str, Any] | None:
    return {"bot": context["player"].bot} if context["player"].is_bot else None


fill("account-links", "api/settings_link.html")
fill("lobby", Connected.template, lambda context: Connected().load(), order=40)
fill("profile-top", "api/profile.html", _on_a_profile)
IN_THE_LOBBY.append(Connected())
