from dataclasses import dataclass

from django.utils import timezone

from gameportal.api import topics
from gameportal.api.models import Bot
from gameportal.live.fragments import Context, LiveFragment
from gameportal.live.topics import ONLINE

# Of a challenge in one tap. With a clock, a match that is walked away from ends by itself.
CLOCK = "600+10"
_MOST_LISTED = 12


@dataclass(frozen=True)
class Connected(LiveFragment):
    """The bots that wait for a challenge, the longest established first."""

    template = "api/connected.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [ONLINE, topics.BOTS]

    def load(self) -> Context:
        here = Bot.objects.may_play().filter(player__online_until__gt=timezone.now())
        bots = here.select_related("player", "owner").order_by("pk")[:_MOST_LISTED]
        return {"bots": [bot for bot in bots if bot.games], "clock": CLOCK}
