"""Matches as files. However many there are, they are read a batch at a time."""

from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet
from django.utils.text import slugify

from gameportal.core.records import Record
from gameportal.display.listings import Row, rows, scored
from gameportal.matches import archive
from gameportal.models import Match, Seat
from gameportal.web.downloads import File

BATCH = 100
_COLUMNS: tuple[str, ...] = (
    "id",
    "game",
    "first",
    "second",
    "status",
    "winner",
    "ending",
    "actions",
    "created",
)
_COLUMNS += ("first_score", "second_score", "source")


def record_file(match: Match, record: Record) -> tuple[str, str]:
    """Its name and its text."""
    records = match.kind.records
    players = "-vs-".join(filter(None, map(slugify, record.players)))
    parts = record.date, match.game, players, match.code
    name = "-".join(str(part) for part in parts if part)
    return f"{name}.{records.EXTENSION}", records.write(record)


def matches_of(player_id: int) -> QuerySet[Match]:
    seated = Q(pk__in=Seat.objects.filter(player=player_id).values("match"))
    return Match.objects.filter(seated | Q(creator=player_id))


def batches(matches: QuerySet[Match]) -> Iterator[QuerySet[Match]]:
    """Oldest first. No cursor stays open between two batches."""
    ids = list(matches.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        yield Match.objects.filter(pk__in=ids[start : start + BATCH]).order_by("pk")


def record_files(matches: QuerySet[Match]) -> Iterator[File]:
    """Leaves out matches that never started, and running ones with hidden cards."""
    for batch in batches(matches):
        for match, record in archive.records_of(list(batch)):
            name, text = record_file(match, record)
            yield name, [text]


def csv_rows(matches: QuerySet[Match]) -> Iterator[Iterable[object]]:
    yield _COLUMNS
    for batch in batches(matches):
        yield from map(_cells, scored(rows(batch)))


def _cells(row: Row) -> Iterable[object]:
    match = row.match
    winner = "" if match.winner is None else row.names[match.winner]
    created = match.created_at.isoformat(timespec="seconds")
    return (
        match.code,
        match.game,
        *row.names,
        match.status,
        winner,
        match.ending,
        match.ply,
        created,
        *(row.score or (None, None)),
        "imported" if match.imported else "played",
    )
