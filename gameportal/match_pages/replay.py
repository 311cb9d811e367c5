"""Stepping through a finished match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.players import player_id
from gameportal.display import exports, jinja, results
from gameportal.display.board_page import state_at
from gameportal.display.frames import lines, names_at, replay_context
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


def render_replay(request: HttpRequest, table: Table, ply: int) -> HttpResponse:
    seen_by, history = _SEATS.get(request.GET.get("as", "")), table.history()
    near = _own_seat(request, table) if seen_by is None else seen_by
    context = replay_context(table, state_at(history, ply), ply, seen_by, near)
    if is_htmx(request):
        return HttpResponse(jinja.render("display/table.jinja", context))
    views = [table.game.rules.view(state, seen_by, reveal=seen_by is None) for state in history]
    query = "" if seen_by is None else f"?as={seen_by}"
    context |= {
        "match": table.match,
        "game": table.game,
        "names": names_at(table),
        "moves": [
            line._replace(url=reverse("replay", args=[table.match.code, line.ply]) + query)
            for line in lines(table, views)
        ],
        "outcome": results.result(table, names_at(table), None),
        "ply": ply,
        "seen_by": seen_by,
        "seat": None,
        "strength": max(seat.level or 0 for seat in table.seats),
    }
    return render(request, [f"{table.game.slug}/replay.html", "match_pages/replay.html"], context)


def _own_seat(request: HttpRequest, table: Table) -> int:
    player = player_id(request)
    return next((seat.number for seat in table.seats if player and seat.player_id == player), 0)


@require_safe
@never_cache
def record(request: HttpRequest, code: str) -> HttpResponse:
    table = Table.read(code)
    name, text = exports.record_file(table.match, archive.record_of(table))
    return download(text, name, f"{table.game.records.MEDIA_TYPE}; charset=utf-8")
