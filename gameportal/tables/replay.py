"""Stepping through a finished match."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from gameportal.core.refusals import NotFoundError
from gameportal.core.text import Text
from gameportal.display import exports
from gameportal.display.tables import names_at, replay_context
from gameportal.matches import archive
from gameportal.matches.table import Table
from gameportal.models import Status
from gameportal.web.downloads import download
from gameportal.web.shortcuts import is_htmx

_SEATS = {"0": 0, "1": 1}


@require_safe
@vary_on_headers("HX-Request")
def replay(request: HttpRequest, code: str, ply: int) -> HttpResponse:
    table = Table.read(code)
    if table.match.status != Status.OVER:
        return redirect(table.match)
    return render_replay(request, table, ply)


def state_at(history: list[Any], ply: int) -> Any:
    if ply >= len(history):
        last = len(history) - 1
        raise NotFoundError("no_position", Text("The last move is number %(last)d.", last=last))
    return history[ply]


def render_replay(request: HttpRequest, table: Table, ply: int) -> HttpResponse:
    seen_by, history = _SEATS.get(request.GET.get("as", "")), table.history()
    context = replay_context(table, state_at(history, ply), ply, seen_by)
    if is_htmx(request):
        return render(request, "display/table.html", context)
    views = [table.game.rules.view(state, seen_by, reveal=seen_by is None) for state in history]
    context |= {
        "match": table.match,
        "game": table.game,
        "names": names_at(table),
        "deeds": deeds(table, views),
        "seen_by": seen_by,
        "seat": None,
    }
    return render(request, [f"{table.game.slug}/replay.html", "tables/replay.html"], context)


def deeds(table: Table, views: list[Any]) -> list[dict[str, Any]]:
    names, done = names_at(table), map(table.game.last_deed, views[1:])
    return [{"seat": d.seat, "name": names[d.seat], "text": d.text} for d in done if d]


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    table = Table.read(code)
    name, text = exports.record_file(table.match, archive.record_of(table))
    return download(text, name, f"{table.game.records.MEDIA_TYPE}; charset=utf-8")
