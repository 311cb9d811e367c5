from dataclasses import dataclass

from gameportal.jobs import pulse
from gameportal.live.fragments import Context, LiveFragment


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
