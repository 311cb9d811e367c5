from dataclasses import dataclass

from accounts.models import Player
from gameportal.core.clock import epoch_milliseconds
from gameportal.jobs import pulse
from gameportal.live import topics
from gameportal.live.fragments import Context, LiveFragment
from gameportal.models import Seat


@dataclass(frozen=True)
class Delay(LiveFragment):
    """Why the computer is not moving. The page shows it only while the computer is to move."""

    game: str
    template = "match_pages/delay.html"

    def topics(self) -> list[str]:
        return []

    def load(self) -> Context:
        beating = pulse.beating()
        return {
            "has_worker": pulse.WORKER in beating,
            "is_ready": pulse.computer(self.game) in beating,
        }

    def stale_after(self, context: Context) -> float:
        return pulse.BEAT_SECONDS * 2 if context["is_ready"] else 1


@dataclass(frozen=True)
class Absences(LiveFragment):
    """For each seat: nothing while it is connected, and otherwise when it was last seen."""

    match_id: int
    template = "match_pages/presence.html"

    def topics(self) -> list[str]:
        return [topics.of_presence(self.match_id)]

    def load(self) -> Context:
        seats = Seat.objects.filter(match=self.match_id).order_by("number")
        return {"away": ",".join(map(_last_seen, seats))}


@dataclass(frozen=True)
class InvitedBot(LiveFragment):
    """Says so if the bot that was challenged is not there to answer."""

    player_id: int
    template = "match_pages/invited_bot.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [topics.ONLINE]

    def load(self) -> Context:
        return {"bot": Player.objects.filter(pk=self.player_id).first()}


def _last_seen(seat: Seat) -> str:
    if seat.level or seat.is_present:
        return ""
    return epoch_milliseconds(seat.present_until) if seat.present_until else "0"
