"""A crowd shares one render of the standings. Only the small `Place` is drawn for each reader."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, F, Q
from django.urls import reverse

from gameportal.live.fragments import Context, LiveFragment
from gameportal.live.topics import ONLINE
from gameportal.tournaments import changes
from gameportal.tournaments.models import Entrant, Pairing, Stage, State, Tournament
from gameportal.tournaments.sheet import Sheet

_MOST_LISTED = 10


@dataclass(frozen=True)
class _OfTournament(LiveFragment):
    tournament_id: int
    code: str

    def topics(self) -> list[str]:
        return [changes.topic(self.tournament_id)]

    def load(self) -> Context:
        sheet = Sheet.of(changes.find(self.code))
        return {"tournament": sheet.tournament, "sheet": sheet}

    def topics_in(self, context: Context) -> list[str]:
        return [ONLINE] if context["sheet"].away else []

    def stale_after(self, context: Context) -> float | None:
        wait = context["tournament"].until_near
        return wait.total_seconds() if wait else None

    def variant(self, context: Context, player_id: int | None) -> object:
        return context["tournament"].is_run_by(player_id)


class Progress(_OfTournament):
    """Where the tournament stands, with the organiser's buttons."""

    template = "tournaments/progress.html"


class Standings(_OfTournament):
    template = "tournaments/standings.html"
    rest_seconds = 1


class Rounds(_OfTournament):
    template = "tournaments/rounds.html"
    rest_seconds = 2


class Own(NamedTuple):
    entrant: int
    name: str
    state: str
    seat_url: str
    has_bye: bool
    awaits_board: bool
    # Empty unless their game is on.
    opponent: str


class Place(_OfTournament):
    template = "tournaments/place.html"

    def load(self) -> Context:
        context = super().load()
        sheet = context["sheet"]
        boards = {pk: row for row in sheet.boards for pk in (row.first_id, row.second_id)}
        places = {
            e.player_id: (e, boards.get(e.pk)) for e in sheet.entrants.values() if e.player_id
        }
        return context | {"places": places}

    def variant(self, context: Context, player_id: int | None) -> Own | None:
        place = context["places"].get(player_id)
        return _own(*place) if place else None


def _own(entrant: Entrant, pairing: Pairing | None) -> Own:
    url = opponent = ""
    if pairing and not pairing.result and (code := vars(pairing)["match_code"]):
        seat = pairing.seat_of(entrant)
        url, opponent = (
            reverse("seat", args=[code, seat]),
            str((pairing.second, pairing.first)[seat]),
        )
    has_bye = bool(pairing and not pairing.second_id)
    awaits_board = bool(pairing and not pairing.result and not url)
    return Own(entrant.pk, str(entrant), entrant.state, url, has_bye, awaits_board, opponent)


@dataclass(frozen=True)
class Listed(LiveFragment):
    template = "tournaments/listed.html"
    rest_seconds = 1

    def topics(self) -> list[str]:
        return [changes.LISTED]

    def load(self) -> Context:
        listed = Tournament.objects.filter(is_public=True).exclude(stage=Stage.OVER)
        counted = listed.annotate(size=Count("entrants", filter=Q(entrants__state=State.IN)))
        soonest = counted.order_by(F("next_round_at").asc(nulls_last=True), "-pk")
        return {"listed": list(soonest[:_MOST_LISTED])}
