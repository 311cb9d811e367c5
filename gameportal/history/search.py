"""Finds finished matches, a page at a time.

A page starts below the last one's final id, so no query counts or skips rows.
"""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone

from gameportal.display.listings import Row, rows, scored
from gameportal.history.names import seats_called
from gameportal.models import Match, Seat, Status
from gameportal.models.match import VOID_ENDINGS

PAGE_SIZE = 25
Filters = dict[str, Any]

_FACING = {"match": OuterRef("match"), "number": 1 - OuterRef("number")}


class Page(NamedTuple):
    rows: list[Row]
    # Where the next page starts, if there is one.
    before: int | None


def of_everyone(filters: Filters) -> Page:
    ids = Match.objects.listed_for().filter(_conditions(filters, ""))
    if name := filters.get("opponent"):
        # Given a join, SQLite would read through every finished match.
        ids = ids.filter(pk__in=seats_called(name).values("match"))
    return _page(list(ids.order_by("-id").values_list("id", flat=True)[: PAGE_SIZE + 1]), None)


def imported_by(player_id: int, filters: Filters) -> Page:
    ids = Match.objects.filter(
        _conditions(filters, "", imported=True), creator=player_id, imported=True
    )
    if name := filters.get("opponent"):
        ids = ids.filter(Exists(seats_called(name).filter(match=OuterRef("pk"))))
    return _page(list(ids.order_by("-id").values_list("id", flat=True)[: PAGE_SIZE + 1]), None)


def of_player(player_id: int, reader_id: int | None, filters: Filters) -> Page:
    seats = Seat.objects.filter(_conditions(filters, "match__"), player=player_id)
    if reader_id != player_id:
        seats = seats.filter(
            Exists(Match.objects.listed_for(reader_id).filter(pk=OuterRef("match")))
        )
    if name := filters.get("opponent"):
        seats = seats.filter(Exists(seats_called(name).filter(**_FACING)))
    if filters.get("result") in ("won", "lost"):
        seats = seats.exclude(_is_against(player_id))
    if filters.get("result") == "won":
        seats = seats.filter(match__winner=F("number"))
    elif filters.get("result") == "lost":
        seats = seats.filter(match__winner=1 - F("number"))
    return _page(_newest(seats), player_id)


def score_between(player_id: int, rival_id: int) -> dict[str, int]:
    """How often the first has won, drawn and lost."""
    decided = Seat.objects.filter(
        _is_against(rival_id), player=player_id, match__status=Status.OVER
    )
    return decided.exclude(match__ending__in=VOID_ENDINGS).aggregate(
        won=Count("pk", filter=Q(match__winner=F("number"))),
        drawn=Count("pk", filter=Q(match__winner=None)),
        lost=Count("pk", filter=Q(match__winner=1 - F("number"))),
    )


def _is_against(player_id: int) -> Exists:
    return Exists(Seat.objects.filter(player=player_id, **_FACING))


def _midnight(day: date, days_later: int = 0) -> datetime:
    """In the reader's time zone. No match lies near the calendar's ends, where this would fail."""
    day = min(max(day, date(1900, 1, 1)), date(9000, 1, 1)) + timedelta(days=days_later)
    return datetime.combine(day, time.min, timezone.get_current_timezone()).astimezone(UTC)


def _conditions(filters: Filters, path: str, *, imported: bool = False) -> Q:
    """`path` leads from the model that is searched to its match."""
    since, until, result = filters.get("since"), filters.get("until"), filters.get("result")
    wanted = {
        "status": Status.OVER,
        "started_at__isnull": False,
        "id__lt": filters.get("before"),
        "game": filters.get("game") or None,
        "against_computer": filters["against"] == "computer" if filters.get("against") else None,
        "winner__isnull": result == "drawn" if result else None,
    }
    if imported:
        wanted |= {"played_on__gte": since, "played_on__lte": until}
    else:
        wanted |= {
            "ended_at__gte": since and _midnight(since),
            "ended_at__lt": until and _midnight(until, 1),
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

    found = scored(rows(Match.objects.filter(pk__in=ids[:PAGE_SIZE]).order_by("-id")))
    before = ids[PAGE_SIZE - 1] if len(ids) > PAGE_SIZE else None
    return Page([row.seen_from(own(row)) for row in found], before)
