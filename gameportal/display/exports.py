"""Matches as files. However many there are, they are read a batch at a time."""

from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import slugify

from gameportal.core.records import (
    LEAST_UNZIPPED_BYTES,
    MAX_UNZIPPED_BYTES,
    MAX_ZIPPED_GAMES,
    Record,
)
from gameportal.display.listings import Row, rows, scored
from gameportal.matches import archive
from gameportal.models import Match, Seat
from gameportal.web.downloads import File, zipped

BATCH = 100
_MOST_BYTES_AN_ACTION = 25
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
    round_name = slugify(record.round)
    occasion = slugify(record.event), round_name and f"round-{round_name}"
    parts = record.date, *occasion, match.game, players, match.code
    name = "-".join(str(part) for part in parts if part)
    return f"{name}.{records.EXTENSION}", records.write(record)


def matches_of(player_id: int) -> QuerySet[Match]:
    seated = Q(pk__in=Seat.objects.filter(player=player_id).values("match"))
    return Match.objects.filter(seated | Q(creator=player_id))


def batches(matches: QuerySet[Match]) -> Iterator[QuerySet[Match]]:
    return _batches(list(matches.order_by("pk").values_list("pk", flat=True)))


def _batches(ids: list[int]) -> Iterator[QuerySet[Match]]:
    """Oldest first. No cursor stays open between two batches."""
    for start in range(0, len(ids), BATCH):
        yield Match.objects.filter(pk__in=ids[start : start + BATCH]).order_by("pk")


def record_files(matches: QuerySet[Match], *, share: float = 1) -> Iterator[File]:
    """Leaves out matches that never started, and running ones with hidden cards.

    More than an import takes, or than that `share` of it, come as several zips that it does take.
    """
    parts = _parts(archive.exportable(matches), share)
    if len(parts) == 1:
        yield from _record_files(parts[0])
    else:
        for number, ids in enumerate(parts, 1):
            yield f"games-{number}-of-{len(parts)}.zip", zipped(_record_files(ids))


def _parts(matches: QuerySet[Match], share: float) -> list[list[int]]:
    parts: list[list[int]] = [[]]
    size = 0
    for pk, ply in matches.order_by("pk").values_list("pk", "ply"):
        most = LEAST_UNZIPPED_BYTES + _MOST_BYTES_AN_ACTION * ply
        size += most
        if len(parts[-1]) >= share * MAX_ZIPPED_GAMES or size > share * MAX_UNZIPPED_BYTES:
            parts.append([])
            size = most
        parts[-1].append(pk)
    return parts


def _record_files(ids: list[int]) -> Iterator[File]:
    for batch in _batches(ids):
        for match, record in archive.records_of(list(batch)):
            yield record_file(match, record)


def csv_rows(matches: QuerySet[Match]) -> Iterator[Iterable[object]]:
    yield _COLUMNS
    for batch in batches(matches):
        yield from map(_cells, scored(rows(batch)))


def _cells(row: Row) -> Iterable[object]:
    match = row.match
    winner = "" if match.winner is None else row.names[match.winner]
    created = timezone.localtime(match.created_at).isoformat(timespec="seconds")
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
