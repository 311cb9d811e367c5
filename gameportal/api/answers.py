"""Matches as JSON. Of a position, nothing is read but one viewer's `View`."""

import zlib
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from gameportal.display import wording
from gameportal.matches import clocks, publicity
from gameportal.matches.table import Table
from gameportal.models import Match, Offer, Seat, Status

Json = dict[str, Any]
Agenda = dict[int, tuple[int, int | None]]


def seat_of(match: Match, seats: Sequence[Seat], player_id: int | None) -> int | None:
    own = [seat.number for seat in seats if player_id and seat.player_id == player_id]
    return match.to_move if match.to_move in own else next(iter(own), None)


def summary(match: Match, seats: Sequence[Seat], player_id: int | None) -> Json:
    copied = "game", "status", "version", "ply", "to_move", "clock", "rated", "winner", "ending"
    seat = seat_of(match, seats, player_id)
    shows_rematch = seat is not None or publicity.may_show_rematch(match, seats)
    return {
        "id": match.code,
        **{name: getattr(match, name) for name in copied},
        "seat": seat,
        "players": [_holder(seat, match) for seat in seats],
        "offer": {"kind": match.offer, "by": match.offered_by} if match.offer else None,
        "ended_at": match.ended_at,
        "rematch": match.rematch if match.rematch and shows_rematch else None,
    }


def _holder(seat: Seat, match: Match) -> Json:
    kinds = {
        "computer": seat.level,
        "bot": seat.is_bot,
        "member": seat.has_account,
        "guest": seat.player_id or seat.name,
    }
    return {
        "name": seat.name if seat.has_account else wording.seat_name(seat, match),
        "kind": next((kind for kind, holds in kinds.items() if holds), "nobody"),
        "rating": seat.rating,
    }


def in_full(table: Table, player_id: int | None) -> Json:
    match, game = table.match, table.game
    answer = summary(match, table.seats, player_id)
    view = table.view_for(answer["seat"])
    may_act = match.status == Status.PLAYING and answer["seat"] == match.to_move
    time_left = list(match.time_left)
    if (running := clocks.running(table)) is not None:
        spent = (timezone.now() - match.clock_read_at) // timedelta(milliseconds=1)
        time_left[running] = max(0, time_left[running] - max(0, spent))
    return answer | {
        "view": game.as_json(view),
        "legal": game.legal_in(view) if may_act else [],
        "time_left": time_left or None,
        "running_clock": running,
    }


def agenda(player_id: int) -> Agenda:
    """The matches that concern a bot: each one's version, and the id of a seat that it holds."""
    unsettled = ~Q(match__status=Status.OVER) | Q(match__offer=Offer.REMATCH)
    held = Seat.objects.filter(unsettled, player=player_id)
    challenges = Match.objects.waiting().filter(invited=player_id)
    return {pk: (version, None) for pk, version in challenges.values_list("pk", "version")} | {
        pk: (version, seat)
        for pk, version, seat in held.values_list("match", "match__version", "pk")
    }


def version_of(items: Agenda) -> int:
    return zlib.crc32(repr(sorted((pk, item[0]) for pk, item in items.items())).encode())
