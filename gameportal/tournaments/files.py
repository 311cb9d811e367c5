"""The downloads. With `?lang=` a sheet is for people, and without it has the documented words."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from gameportal.display import exports
from gameportal.models import Match
from gameportal.tournaments.changes import find
from gameportal.tournaments.models import POINTS, Result, State, Tournament
from gameportal.tournaments.sheet import Sheet
from gameportal.web import downloads, throttle

_STANDINGS = {
    "rank": _("Rank"),
    "name": _("Player"),
    "points": _("Points"),
    "buchholz": "Buchholz",
    "sonneborn_berger": "Sonneborn-Berger",
    "status": _("Status"),
}
# A spreadsheet would take "1-0" for a date, so each side's points have a column.
_RESULTS = {
    "round": _("Round"),
    "board": _("Board"),
    "first": _("First player"),
    "second": _("Second player"),
    "first_points": _("First player's points"),
    "second_points": _("Second player's points"),
    "result": _("Result"),
    "match": _("Match"),
}


def _name(tournament: Tournament, ending: str) -> str:
    return f"{slugify(tournament.name) or tournament.code}-{ending}"


@require_safe
def standings(request: HttpRequest, code: str) -> StreamingHttpResponse:
    sheet = Sheet.of(find(code))
    rows = (
        (rank, str(entrant), *scores, State(entrant.state))
        for entrant, (_player, rank, *scores) in sheet.lines
    )
    return downloads.sheet(request, _STANDINGS, rows, _name(sheet.tournament, "standings.csv"))


@require_safe
def results(request: HttpRequest, code: str) -> StreamingHttpResponse:
    sheet = Sheet.of(find(code))
    name = _name(sheet.tournament, "results.csv")
    return downloads.sheet(request, _RESULTS, _result_rows(sheet), name)


def _result_rows(sheet: Sheet) -> Iterator[tuple[Any, ...]]:
    for row in sheet.pairings:
        names = str(row.first), str(row.second or "")
        outcome = (*POINTS[row.result], Result(row.result)) if row.result else (None,) * 3
        yield row.round, row.board, *names, *outcome, vars(row)["match_code"]


@require_safe
def records(request: HttpRequest, code: str) -> StreamingHttpResponse:
    tournament = find(code)
    throttle.limit_hourly(request, "exports")
    files = exports.record_files(Match.objects.filter(pairing__tournament=tournament))
    return downloads.zip_download(files, _name(tournament, "records.zip"))
