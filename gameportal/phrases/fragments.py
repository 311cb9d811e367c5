from dataclasses import dataclass

from gameportal.live.fragments import Context, LiveFragment
from gameportal.matches import policies
from gameportal.models import Match
from gameportal.phrases.models import Phrase

_MOST_SHOWN = 4


def topic(match_id: int) -> str:
    return f"phrases.{match_id}"


@dataclass(frozen=True)
class Said(LiveFragment):
    match_id: int
    template = "phrases/said.html"

    def topics(self) -> list[str]:
        return [topic(self.match_id)]

    def load(self) -> Context:
        latest = Phrase.objects.filter(match=self.match_id).order_by("-pk")[:_MOST_SHOWN]
        return {"said": list(latest)[::-1]}


def are_offered(match: Match) -> bool:
    return not (match.against_computer or policies.of(match).shares_device)
