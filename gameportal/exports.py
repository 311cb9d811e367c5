"""Files that people download."""

import csv
import json
import unicodedata
from collections.abc import Iterable, Mapping
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from accounts.models import User
from gameportal.display.listings import Row, rows
from gameportal.matches import archive
from gameportal.matches.table import Table
from gameportal.models import Match, Seat

_COLUMNS = ("id", "game", "first", "second", "status", "winner", "ending", "actions", "created")


def download(content: str | bytes, name: str, media_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, media_type, headers=headers)


def record_file(table: Table) -> tuple[str, str]:
    """Its name and its text."""
    records = table.game.records
    name = f"{table.game.slug}-{table.match.code}.{records.EXTENSION}"
    return name, records.write(archive.record_of(table))


def matches_of(player_id: int) -> QuerySet[Match]:
    seated = Q(pk__in=Seat.objects.filter(player=player_id).values("match"))
    return Match.objects.filter(seated | Q(creator=player_id)).order_by("id")


def records_zip(matches: QuerySet[Match], more: Mapping[str, str] | None = None) -> bytes:
    """Leaves out matches that never started, and running ones with hidden cards."""
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as bundle:
        for match in matches.exclude(started_at=None):
            if archive.is_exportable(match):
                bundle.writestr(*record_file(Table.of(match)))
        for name, text in (more or {}).items():
            bundle.writestr(name, text)
    return content.getvalue()


def personal_data(user: User) -> bytes:
    matches = matches_of(user.player.pk)
    ratings = ("game", "value", "uncertainty", "wins", "draws", "losses")
    changes = user.player.seats.exclude(rating_change=None).order_by("match_id")
    account = {
        **{
            name: getattr(user, name) for name in ("username", "email", "date_joined", "last_login")
        },
        "ratings": list(user.player.ratings.values(*ratings)),
        "rating_changes": list(changes.values("match__code", "rating", "rating_change")),
    }
    summary = json.dumps(account, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    return records_zip(matches, {"account.json": summary, "matches.csv": matches_csv(matches)})


def matches_csv(matches: QuerySet[Match]) -> str:
    # The byte order mark tells Excel that this is UTF-8.
    text = StringIO("\ufeff")
    text.seek(1)
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    ids = list(matches.values_list("pk", flat=True))
    for start in range(0, len(ids), 500):
        batch = Match.objects.filter(pk__in=ids[start : start + 500]).order_by("id")
        writer.writerows(map(_inert, _cells(row)) for row in rows(batch))
    return text.getvalue()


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
    )


def _inert(cell: object) -> str:
    """A leading apostrophe stops a spreadsheet from reading the cell as a formula."""
    text = str(cell)
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text
