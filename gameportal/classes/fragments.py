from dataclasses import dataclass

from django.utils import timezone

from accounts.models import Player
from gameportal.games import GAMES
from gameportal.live.fragments import Context, LiveFragment
from gameportal.live.topics import ONLINE
from gameportal.tournaments import changes
from gameportal.tournaments.models import Entrant, Stage, State, Tournament


@dataclass(frozen=True)
class Classmates(LiveFragment):
    """Who is here, to challenge."""

    school_class: int
    template = "classes/classmates.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [ONLINE]

    def load(self) -> Context:
        here = Player.objects.filter(
            school_class=self.school_class, online_until__gt=timezone.now()
        )
        return {"here": list(here.order_by("name")), "games": list(GAMES.values())}

    def variant(self, context: Context, player_id: int | None) -> int | None:
        return player_id

    def render(self, context: Context, player_id: int | None) -> str:
        others = [pupil for pupil in context["here"] if pupil.pk != player_id]
        return super().render(context | {"here": others}, player_id)


@dataclass(frozen=True)
class Upcoming(LiveFragment):
    """The class's tournaments that are not over."""

    school_class: int
    template = "classes/upcoming.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [changes.topic_of_club(self.school_class)]

    def load(self) -> Context:
        own = Tournament.objects.filter(club=self.school_class).exclude(stage=Stage.OVER)
        absent = Entrant.objects.filter(tournament__in=own, state=State.ABSENT)
        return {
            "upcoming": list(own.order_by("pk")),
            "absent": list(absent.values_list("player", "tournament")),
        }

    def variant(self, context: Context, player_id: int | None) -> tuple[int, ...]:
        """Those in which the reader missed a game."""
        return tuple(tournament for player, tournament in context["absent"] if player == player_id)

    def topics_in(self, context: Context) -> list[str]:
        return [changes.topic(tournament.pk) for tournament in context["upcoming"]]
