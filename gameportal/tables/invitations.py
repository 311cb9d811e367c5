"""A match that waits for its second player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.players import current_player, ensure_player, player_id
from gameportal.display import listings
from gameportal.matches import opening
from gameportal.matches.table import Table, find
from gameportal.models import Match
from gameportal.web.forms import NameForm
from gameportal.web.shortcuts import cleaned, go_to


def render_invitation(request: HttpRequest, table: Table) -> HttpResponse:
    player = current_player(request)
    context = {
        "row": listings.rows(Match.objects.filter(pk=table.match.pk))[0],
        "form": NameForm(initial={"name": player.name if player else ""}),
        "own_seats": own_seats(request, table),
    }
    return render(request, "tables/invitation.html", context)


def own_seats(request: HttpRequest, table: Table) -> list[str]:
    player = player_id(request)
    return [table.match.seat_url(s.number) for s in table.seats if player and s.player_id == player]


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    match, name = find(code), cleaned(NameForm(request.POST))["name"]
    seat = opening.join(match.code, ensure_player(request, name))
    return go_to(request, reverse("seat", args=[code, seat]))


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    opening.decline(code, player_id(request))
    return HttpResponse(status=204)
