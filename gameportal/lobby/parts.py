"""The lobby's lists, and the challenges that every page shows."""

from dataclasses import dataclass

from django.db.models import Case, F, When

from accounts.models import Player
from gameportal.display.listings import rows
from gameportal.live import topics
from gameportal.live.parts import Context, Part
from gameportal.models import Match, Seat, Status

LOBBY = "lobby"
_MOST_OPEN, _MOST_RUNNING, _MOST_ONLINE, _MOST_OWN, _MOST_CHALLENGES = 30, 12, 60, 100, 3


def matches_topic(player_id: int) -> str:
    """A match of theirs, or a challenge to them, has come, begun or gone."""
    return f"matches-of.{player_id}"


@dataclass(frozen=True)
class Lists(Part):
    template = "lobby/lists.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [LOBBY, topics.ONLINE]

    def load(self) -> Context:
        online = Player.objects.online().order_by("name").values_list("name", flat=True)
        return {
            "open": rows(Match.objects.waiting().filter(listed=True).order_by("-id")[:_MOST_OPEN]),
            "running": rows(Match.objects.playing().order_by("-id")[:_MOST_RUNNING]),
            "online": list(online[:_MOST_ONLINE]),
        }


@dataclass(frozen=True)
class OwnMatches(Part):
    """Open and running, those that wait for the player first."""

    player_id: int
    template = "lobby/own.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [matches_topic(self.player_id)]

    def load(self) -> Context:
        unfinished = Status.WAITING, Status.PLAYING
        seats = Seat.objects.filter(player=self.player_id, match__status__in=unfinished)
        own_turn_first = Case(When(match__to_move=F("number"), then=0), default=1)
        held = seats.order_by(own_turn_first, "-match").values_list("match", "number")[:_MOST_OWN]
        found = {r.match.pk: r for r in rows(Match.objects.filter(pk__in=[pk for pk, _ in held]))}
        return {"rows": [found[pk].seen_from(number) for pk, number in held]}

    def matches_in(self, context: Context) -> list[Match]:
        return [row.match for row in context["rows"]]


@dataclass(frozen=True)
class Challenges(Part):
    player_id: int
    template = "lobby/challenges.html"

    def topics(self) -> list[str]:
        return [matches_topic(self.player_id)]

    def load(self) -> Context:
        waiting = Match.objects.waiting().filter(invited=self.player_id).order_by("id")
        return {"rows": rows(waiting[:_MOST_CHALLENGES])}
