"""Matches as the rows of a list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Prefetch, QuerySet

from gameportal.display import wording
from gameportal.models import Match, Seat, Status


@dataclass(frozen=True)
class Row:
    match: Match
    seats: list[Seat]
    # The seat of the person whose list this is.
    own: int | None = None
    score: tuple[int, int] | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(wording.seat_name(seat, self.match) for seat in self.seats)

    @property
    def host(self) -> Seat:
        """Of an open match, the seat that is held."""
        return next((seat for seat in self.seats if seat.player_id), self.seats[0])

    @property
    def host_name(self) -> str:
        return wording.seat_name(self.host, self.match)

    @property
    def side_offer(self) -> str:
        """Of an open match, the side that its reader has or would get."""
        number = 1 - self.host.number if self.own is None else self.own
        return str(self.match.kind.side_offers[number])

    @property
    def opponent_name(self) -> str:
        return self.names[1 - (self.own or 0)]

    @property
    def is_own_turn(self) -> bool:
        return self.own is not None and self.own == self.match.to_move

    @property
    def result(self) -> str:
        return wording.result_text(self.match, self.names)

    @property
    def verdict(self) -> str:
        """For the person whose list this is: won, lost or neither."""
        if not self.has_opponent or self.match.winner is None:
            return ""
        return "won" if self.own == self.match.winner else "lost"

    @property
    def winner_name(self) -> str:
        return self.names[self.match.winner or 0]

    @property
    def tally(self) -> str:
        """The reader's score first, or else the winner's."""
        if not (self.score and (self.match.outcome or self.match.ending == "unfinished")):
            return ""
        first = self.own if self.has_opponent else self.match.winner
        return f"{self.score[first or 0]}–{self.score[1 - (first or 0)]}"

    @property
    def has_opponent(self) -> bool:
        """Whether the reader holds one seat, and someone else the other."""
        return self.own is not None and self.seats[0].player_id != self.seats[1].player_id

    @property
    def change(self) -> str:
        return "" if self.own is None else wording.change_text(self.seats[self.own])

    @property
    def url(self) -> str:
        if self.own is None or self.match.status == Status.OVER:
            return self.match.get_absolute_url()
        return self.match.seat_url(self.own)

    def seen_from(self, own: int | None) -> "Row":
        return replace(self, own=own)


def rows(matches: QuerySet[Match]) -> tuple[Row, ...]:
    """In two queries, however many there are."""
    prefetch = Prefetch("seats", Seat.objects.order_by("number"))
    return tuple(Row(m, list(m.seats.all())) for m in matches.prefetch_related(prefetch))


def scored(listed: Sequence[Row]) -> list[Row]:
    """With one more query for each game. Of a position, only its public score is kept."""
    scores = {}
    for game in {row.match.kind for row in listed}:
        positions: Any = game.match_model._default_manager.filter(
            pk__in=[r.match.pk for r in listed]
        )
        for pk, stored in positions.values_list("pk", "state"):
            state = game.rules.load(stored)
            scores[pk] = game.points(game.rules.view(state, None)) or game.rules.scores(state)
    return [replace(row, score=scores.get(row.match.pk)) for row in listed]
