"""The lobby's lists, and the seek that every page shows."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Case, F, When
from django.utils import timezone

from accounts.models import Player
from gameportal.display.listings import Row, rows
from gameportal.live import topics
from gameportal.live.fragments import Context, LiveFragment
from gameportal.lobby import pairing
from gameportal.matches import hosts
from gameportal.matches.gate import blocked_by
from gameportal.models import Match, Seat, Status

# Any match has come, begun or gone; a listed one has.
LOBBY, OFFERS = "lobby", "offers"
_MOST_OPEN, _MOST_RUNNING, _MOST_ONLINE, _MOST_OWN, _MOST_CHALLENGES = 60, 6, 60, 100, 20
_MOST_OTHER_CLOCKS = 3
_IDLE_AFTER = timedelta(minutes=5)


def matches_topic(player_id: int) -> str:
    """A match of theirs, or a challenge to them, has come, begun or gone."""
    return f"matches-of.{player_id}"


def _offers() -> list[Row]:
    return [Row(match, list(match.seats.all())) for match in pairing.on_offer()]


def _until_one_lapses(offers: list[Row]) -> float | None:
    ends = filter(None, (hosts.listed_until(row.match) for row in offers))
    seconds = min(((end - timezone.now()).total_seconds() for end in ends), default=None)
    return None if seconds is None else min(max(seconds, 0) + 0.1, 3600)


@dataclass(frozen=True)
class Waiting(LiveFragment):
    """Everyone who wants a game."""

    template = "lobby/waiting.html"
    rest_seconds = 0.5

    def topics(self) -> list[str]:
        return [OFFERS, topics.ONLINE]

    def load(self) -> Context:
        offers = _offers()[:_MOST_OPEN]
        creators = [row.match.creator_id for row in offers]
        blocks = Player.objects.filter(blocks__blocked__in=creators).values_list(
            "pk", "blocks__blocked"
        )
        return {"offers": offers, "blocks": set(blocks)}

    def stale_after(self, context: Context) -> float | None:
        return _until_one_lapses(context["offers"])

    def variant(self, context: Context, player_id: int | None) -> int | None:
        creators = {row.match.creator_id for row in context["offers"]}
        blockers = {blocker for blocker, _blocked in context["blocks"]}
        return player_id if player_id in creators | blockers else None

    def render(self, context: Context, player_id: int | None) -> str:
        """Without those whom the reader has blocked. Who has blocked the reader stays unsaid."""
        wanted = [
            row
            for row in context["offers"]
            if (player_id, row.match.creator_id) not in context["blocks"]
        ]
        return super().render(context | {"offers": wanted}, player_id)


@dataclass(frozen=True)
class Company(LiveFragment):
    """Matches to watch, and who is online."""

    template = "lobby/company.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [LOBBY, topics.ONLINE]

    def load(self) -> Context:
        online = (
            Player.objects.online()
            .filter(is_bot=False)
            .order_by("name")
            .values_list("name", flat=True)
        )
        running = Match.objects.listed_for().playing()
        lively = running.filter(clock_read_at__gt=timezone.now() - _IDLE_AFTER)
        watched = lively.order_by("against_computer", "-id")
        return {"running": rows(watched[:_MOST_RUNNING]), "online": list(online[:_MOST_ONLINE])}

    def matches_in(self, context: Context) -> list[Match]:
        return [row.match for row in context["running"][:1]]

    def stale_after(self, context: Context) -> float:
        return 30


@dataclass(frozen=True)
class OwnMatches(LiveFragment):
    """Open and running, those that wait for the player first."""

    player_id: int
    template = "lobby/own.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [matches_topic(self.player_id)]

    def load(self) -> Context:
        unfinished = Status.WAITING, Status.PLAYING
        seats = Seat.objects.filter(player=self.player_id, match__status__in=unfinished).exclude(
            match__status=Status.WAITING, match__listed=True
        )
        own_turn_first = Case(When(match__to_move=F("number"), then=0), default=1)
        held = seats.order_by(own_turn_first, "-match").values_list("match", "number")[:_MOST_OWN]
        found = {
            r.match.pk: r
            for r in rows(Match.objects.filter(pk__in=dict(held)).select_related("invited"))
        }
        challenges = Match.objects.waiting().filter(invited=self.player_id).order_by("id")
        # At a shared device both seats are one player's, and the first is the one to move.
        numbers = dict(reversed(list(held)))
        return {
            "rows": [found[pk].seen_from(numbers[pk]) for pk in dict(held)],
            "challenges": rows(challenges[:_MOST_CHALLENGES]),
        }

    def matches_in(self, context: Context) -> list[Match]:
        return [row.match for row in context["rows"]]


@dataclass(frozen=True)
class Seeking(LiveFragment):
    """The player's seek, and who waits for the same game on another clock."""

    player_id: int
    template = "lobby/seeking.html"

    def topics(self) -> list[str]:
        return [matches_topic(self.player_id)]

    def load(self) -> Context:
        if (seek := pairing.seeks_of(self.player_id).order_by("-pk").first()) is None:
            return {"seek": None, "others": []}
        unwanted = {self.player_id, *blocked_by(self.player_id)}
        others = [
            r for r in _offers() if r.match.game == seek.game and r.host.player_id not in unwanted
        ]
        seat = seek.seats.get(player=self.player_id).number
        return {"seek": seek, "seat": seat, "others": others[:_MOST_OTHER_CLOCKS]}

    def topics_in(self, context: Context) -> list[str]:
        return [OFFERS, topics.ONLINE] if context["seek"] else []

    def stale_after(self, context: Context) -> float | None:
        return _until_one_lapses(context["others"])
