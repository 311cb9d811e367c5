"""Everything about a tournament that pages and files need, read in a few queries."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from gameportal.tournaments.models import Entrant, Pairing, Stage, State, Tournament
from gameportal.tournaments.standings import Meeting, Standing, standings

_LATELY = timedelta(minutes=5)


class Line(NamedTuple):
    entrant: Entrant
    standing: Standing


@dataclass
class Sheet:
    tournament: Tournament
    entrants: dict[int, Entrant]
    pairings: list[Pairing]
    # Of a class or a club: those who have not been seen lately, and pupils who are signed out.
    unseen: set[int]
    signed_out: set[int]

    @classmethod
    def of(cls, tournament: Tournament) -> "Sheet":
        """Unless it is locked, the tournament may be a moment older than the rest."""
        rows = tournament.pairings.filter(round__lte=tournament.round)
        pairings: list[Pairing] = list(rows.annotate(match_code=F("match__code")))
        entrants = {entrant.pk: entrant for entrant in tournament.entrants.all()}
        for pairing in pairings:
            pairing.first = entrants[pairing.first_id]
            pairing.second = entrants.get(pairing.second_id or 0)
        unseen, signed_out = set[int](), set[int]()
        if tournament.awaits_arrivals:
            entered = Player.objects.filter(entries__tournament=tournament)
            elsewhere = entered.exclude(online_until__gt=timezone.now() - _LATELY)
            unseen = set(elsewhere.values_list("pk", flat=True))
            pupils = entered.filter(school_class__isnull=False, card__sessions=None)
            signed_out = set(pupils.values_list("pk", flat=True))
        return cls(tournament, entrants, pairings, unseen, signed_out)

    @cached_property
    def meetings(self) -> list[Meeting]:
        return [pairing.meeting for pairing in self.pairings]

    @cached_property
    def _paired(self) -> set[int | None]:
        return {player for m in self.meetings for player in (m.first, m.second)}

    @cached_property
    def lines(self) -> list[Line]:
        """Whoever never had a round, and will have none, is left out."""
        tournament = self.tournament
        is_over = tournament.stage == Stage.OVER and tournament.round > 0
        away = {entrant.pk for entrant in self.away}
        shown = [
            pk
            for pk, entrant in self.entrants.items()
            if pk in self._paired or (entrant.is_expected and pk not in away and not is_over)
        ]
        rounds = tournament.whole_rounds * tournament.games_per_round
        ranked = standings(shown, self.meetings, rounds, is_capped=tournament.caps_unplayed_rounds)
        return [Line(self.entrants[standing.player], standing) for standing in ranked]

    @property
    def podium(self) -> list[tuple[int, list[Line]]]:
        placed = (line for line in self.lines if line.standing.rank <= 3 and line.standing.points)
        return [(r, list(lines)) for r, lines in groupby(placed, lambda line: line.standing.rank)]

    @cached_property
    def away(self) -> list[Entrant]:
        """They were entered without asking, so they are paired only once they are here."""
        return [
            entrant
            for pk, entrant in self.entrants.items()
            if entrant.is_ready
            and entrant.player_id
            in (self.signed_out if pk in self._paired else self.unseen | self.signed_out)
        ]

    @property
    def ready(self) -> list[Standing]:
        return [s for entrant, s in self.lines if entrant.is_ready and entrant not in self.away]

    @property
    def outside(self) -> list[Entrant]:
        """Those whom the organiser can admit."""
        shown = {line.entrant.pk for line in self.lines} | {e.pk for e in self.away}
        return [e for pk, e in self.entrants.items() if pk not in shown and e.player_id]

    @property
    def asking(self) -> list[Entrant]:
        return [entrant for entrant in self.outside if entrant.state == State.ASKING]

    @property
    def rounds(self) -> list[tuple[int, list[Pairing]]]:
        """The latest first."""
        return [(n, list(rows)) for n, rows in groupby(self.pairings, lambda p: p.round)][::-1]

    @cached_property
    def current(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == self.tournament.round]

    @cached_property
    def boards(self) -> list[Pairing]:
        """The game that each board of this round is at."""
        begun = (row for row in self.current if row.leg == 1 or row.match_id)
        return list({row.board: row for row in begun}.values())

    @property
    def games_left(self) -> int:
        return sum(not pairing.result for pairing in self.current)
