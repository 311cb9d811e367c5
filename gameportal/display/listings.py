"""Lists of matches: for pages, and for the watcher to keep those pages fresh."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Prefetch, QuerySet

from accounts.models import Player
from gameportal.display import fragments, phrases
from gameportal.models import Match, Seat, Status

_MOST_OPEN, _MOST_RUNNING, _MOST_ONLINE, _MOST_OWN = 30, 12, 60, 100


@dataclass(frozen=True)
class Row:
    """A match in a list. Two rows are equal if they would look the same."""

    match: Match = field(compare=False)
    seats: list[Seat] = field(compare=False)
    # The seat of the person whose list this is.
    own: int | None
    appearance: tuple[Any, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(phrases.seat_name(seat, self.match) for seat in self.seats)

    @property
    def host(self) -> Seat:
        """Of an open match, the seat that is held."""
        return next((seat for seat in self.seats if seat.player_id), self.seats[0])

    @property
    def host_name(self) -> str:
        return phrases.seat_name(self.host, self.match)

    @property
    def is_own_turn(self) -> bool:
        return self.own is not None and self.own == self.match.to_move

    @property
    def result(self) -> str:
        return phrases.result_text(self.match, self.names)

    @property
    def verdict(self) -> str:
        """For the person whose list this is: won, lost or neither."""
        if self.own is None or self.match.winner is None:
            return ""
        return "won" if self.own == self.match.winner else "lost"

    @property
    def change(self) -> str:
        return "" if self.own is None else phrases.change_text(self.seats[self.own])

    @property
    def url(self) -> str:
        if self.own is None or self.match.status == Status.OVER:
            return self.match.get_absolute_url()
        return self.match.seat_url(self.own)

    def seen_from(self, own: int | None) -> "Row":
        turn = None if own is None else self.match.to_move
        return Row(self.match, self.seats, own, (*self.appearance, turn))


class Lobby(NamedTuple):
    open: tuple[Row, ...]
    running: tuple[Row, ...]
    online: tuple[str, ...]


def rows(matches: QuerySet[Match]) -> tuple[Row, ...]:
    """In two queries, however many there are."""
    prefetch = Prefetch("seats", Seat.objects.order_by("number"))
    return tuple(_row(match) for match in matches.prefetch_related(prefetch))


def _row(match: Match) -> Row:
    seats = list(match.seats.all())
    return Row(match, seats, None, (match.code, match.status, *(seat.name for seat in seats)))


def lobby() -> Lobby:
    online = Player.objects.online().order_by("name").values_list("name", flat=True)
    return Lobby(
        rows(Match.objects.waiting().filter(listed=True).order_by("-id")[:_MOST_OPEN]),
        rows(Match.objects.playing().order_by("-id")[:_MOST_RUNNING]),
        tuple(online[:_MOST_ONLINE]),
    )


def own_matches(player_ids: Collection[int | None]) -> dict[int | None, tuple[Row, ...]]:
    """Each player's open and running matches, those that wait for them first."""
    players = {player for player in player_ids if player}
    held = Match.objects.unfinished().filter(seats__player__in=players).distinct().order_by("-id")
    found = [
        (seat.player_id, row.seen_from(seat.number))
        for row in rows(held)
        for seat in row.seats
        if seat.player_id in players
    ]
    return _grouped(sorted(found, key=lambda item: not item[1].is_own_turn))


def challenges(player_id: int | None = None) -> dict[int | None, tuple[Row, ...]]:
    """Those waiting for one player, or for anyone."""
    waiting = Match.objects.waiting().filter(invited__isnull=False).order_by("id")
    found = rows(waiting.filter(invited=player_id) if player_id else waiting)
    return _grouped((row.match.invited_id, row) for row in found)


def _grouped(items: Iterable[tuple[int | None, Row]]) -> dict[int | None, tuple[Row, ...]]:
    groups = defaultdict(list)
    for player, row in items:
        groups[player].append(row)
    return {player: tuple(group[:_MOST_OWN]) for player, group in groups.items()}


# A list holds on to its matches and is soon outdated, so few are kept.
_recent = {
    part: lru_cache(most)(fragments.render)
    for part, most in (("lobby", 4), ("own", 1024), ("challenges", 256))
}


def render(part: str, listing: Lobby | tuple[Row, ...], language: str) -> str:
    return _recent[part](f"portal/live/{part}.html", listing, language)
