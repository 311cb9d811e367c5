"""The pages of a match that is open or running."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_id
from gameportal.core.refusals import ForbiddenError
from gameportal.display import buttons
from gameportal.display.frames import lines, list_reader, live_context, names_at
from gameportal.games import Game
from gameportal.match_pages.invitations import own_seats, render_invitation, render_lapsed
from gameportal.match_pages.replay import render_replay
from gameportal.matches import policies
from gameportal.matches.table import Table
from gameportal.models import Status
from gameportal.notices import arrivals
from gameportal.phrases.fragments import Said, are_offered
from gameportal.phrases.models import Words
from gameportal.web import links


@require_safe
@never_cache
def match(request: HttpRequest, code: str) -> HttpResponse:
    """The invitation, the spectator's table or the replay, as the match gets older."""
    table = Table.read(code)
    if table.match.status == Status.OVER and not table.match.started_at:
        return render_lapsed(request, table)
    if table.match.status == Status.OVER:
        return render_replay(request, table, table.match.ply)
    if table.match.status == Status.PLAYING:
        return _render_table(request, table, None)
    return render_invitation(request, table)


@require_safe
@never_cache
def seat(request: HttpRequest, code: str, seat: int) -> HttpResponse:
    table = Table.read(code)
    try:
        table.check_holder(seat, player_id(request))
    except ForbiddenError:
        # Nobody can sign in to a banned account, and the ban has ended its matches.
        banned = table.match.seats.filter(number=seat, player__user__is_active=False)
        if table.match.status == Status.OVER and banned.exists():
            return redirect(table.match)
        raise
    arrivals.visit(table, seat)
    if table.match.is_by_days:
        arrivals.follow_zone(request, player_id(request))
    return _render_table(request, table, seat)


@require_safe
@never_cache
def log(request: HttpRequest, code: str, seat: int | None = None) -> HttpResponse:
    table = Table.read(code)
    if seat is not None:
        table.check_holder(seat, player_id(request))
    views = [table.game.rules.view(state, list_reader(table, seat)) for state in table.history()]
    return render(
        request, "match_pages/log.html", {"moves": lines(table, views), "match": table.match}
    )


def _render_table(request: HttpRequest, table: Table, seat: int | None) -> HttpResponse:
    match = table.match
    url = match.get_absolute_url() if seat is None else match.seat_url(seat)
    context: dict[str, Any] = live_context(table, seat) | {
        "match": match,
        "game": table.game,
        "buttons": buttons.ever_allowed(table),
        "seat": seat,
        "seated_at": "" if seat is None else match.code,
        "sharers": names_at(table) if policies.of(match).shares_device else (),
        "is_between_people": not (match.against_computer or policies.of(match).shares_device),
        "table_url": url,
        "socket": f"/ws{url}",
        "own_seats": own_seats(request, table) if seat is None else [],
    }
    if are_offered(match):
        context["phrases"] = Said(match.pk).load() | {"words": Words.choices}
    if match.status == Status.WAITING:
        link = links.link_to_share(request, match.get_absolute_url())
        context |= {"link": link, "qr_code": links.qr_code(link)}
        context["side_offer"] = table.game.side_offers[seat or 0]
    return render(request, "match_pages/match.html", context)


@require_safe
def rules(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    return render(request, f"{game.slug}/rules.html", {"game": game})
