"""Finds finished matches, a page at a time.

A page starts below the last one's final id, so no query counts or skips rows.
"""

from datetime import UTC, datetime, time
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from gameportal.display.listings import Row, rows
from gameportal.models import Match, Seat, Status
from gameportal.models.match import VOID_ENDINGS

PAGE_SIZE = 25
Filters = dict[str, Any]


class Page(NamedTuple):
    rows: list[Row]
    # Where the next page starts, if there is one.
    before: int | None


def of_everyone(filters: Filters) -> Page:
    ids = Match.objects.filter(_conditions(filters, ""), imported=False)
    if name := filters.get("opponent"):
        seats = Seat.objects.named(name).filter(_conditions(filters, "match__"))
        return _page(_newest(seats.filter(match__imported=False)), None)
    return _page(list(ids.order_by("-id").values_list("id", flat=True)[: PAGE_SIZE + 1]), None)


def imported_by(player_id: int, filters: Filters) -> Page:
    ids = Match.objects.filter(_conditions(filters, ""), creator=player_id, imported=True)
    if name := filters.get("opponent"):
        ids = ids.filter(Exists(Seat.objects.named(name).filter(match=OuterRef("pk"))))
    return _page(list(ids.order_by("-id").values_list("id", flat=True)[: PAGE_SIZE + 1]), None)


def of_player(player_id: int, filters: Filters) -> Page:
    seats = Seat.objects.filter(_conditions(filters, "match__"), player=player_id)
    if name := filters.get("opponent"):
        facing = Seat.objects.filter(match=OuterRef("match"), number=1 - OuterRef("number"))
        seats = seats.filter(Exists(facing.named(name)))
    if filters.get("result") == "won":
        seats = seats.filter(match__winner=F("number"))
    elif filters.get("result") == "lost":
        seats = seats.filter(match__winner=1 - F("number"))
    return _page(_newest(seats), player_id)


def _conditions(filters: Filters, path: str) -> Q:
    """`path` leads from the model that is searched to its match."""
    since, until, result = filters.get("since"), filters.get("until"), filters.get("result")
    wanted = {
        "status": Status.OVER,
        "started_at__isnull": False,
        "id__lt": filters.get("before"),
        "game": filters.get("game") or None,
        "against_computer": filters["against"] == "computer" if filters.get("against") else None,
        "created_at__gte": since and datetime.combine(since, time.min, UTC),
        "created_at__lte": until and datetime.combine(until, time.max, UTC),
        "winner__isnull": result == "drawn" if result else None,
    }
    conditions = Q(**{path + name: value for name, value in wanted.items() if value is not None})
    return conditions & ~Q(**{f"{path}ending__in": VOID_ENDINGS}) if result else conditions


def _newest(seats: Any) -> list[int]:
    """Twice as many are read, since one person can hold both seats."""
    ids = seats.order_by("-match_id").values_list("match_id", flat=True)[: 2 * PAGE_SIZE + 2]
    return list(dict.fromkeys(ids))


def _page(ids: list[int], player_id: int | None) -> Page:
    def own(row: Row) -> int | None:
        return next((s.number for s in row.seats if player_id and s.player_id == player_id), None)

    found = rows(Match.objects.filter(pk__in=ids[:PAGE_SIZE]).order_by("-id"))
    before = ids[PAGE_SIZE - 1] if len(ids) > PAGE_SIZE else None
    return Page([row.seen_from(own(row)) for row in found], before)
