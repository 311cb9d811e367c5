"""A match that waits for its second player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.players import among_friends, among_strangers, name_for_friends, needs_name, player_id
from gameportal.core.refusals import ConflictError
from gameportal.display import listings, wording
from gameportal.matches import hosts, opening
from gameportal.matches.gate import blocked_by
from gameportal.matches.table import Table, find
from gameportal.web.forms import NameForm
from gameportal.web.shortcuts import cleaned, go_to, is_htmx


def render_invitation(request: HttpRequest, table: Table) -> HttpResponse:
    match, reader = table.match, player_id(request)
    context = {
        "match": match,
        "row": listings.Row(match, list(table.seats)),
        "form": _name_form(request, table),
        "own_seats": own_seats(request, table),
        "is_for_another": match.invited_id not in (None, reader),
        "is_blocked": match.creator_id in blocked_by(reader),
        "is_host_away": reader != match.creator_id and hosts.has_left(match),
    }
    return render(request, "match_pages/invitation.html", context)


def _name_form(request: HttpRequest, table: Table) -> NameForm | None:
    """Anyone may have sent the link, so a name for friends is shown before it is used again."""
    if request.user.is_authenticated or table.match.school_class_id:
        return None
    if not table.match.is_public:
        return NameForm(initial={"name": name_for_friends(request)}).seen_by(strangers=False)
    return NameForm().seen_by(strangers=True) if needs_name(request, for_strangers=True) else None


def render_lapsed(request: HttpRequest, table: Table) -> HttpResponse:
    """Of a match that never began, and so has nothing to replay."""
    ending = wording.describe_ending(table.game, table.match.ending)
    return render(request, "match_pages/lapsed.html", {"match": table.match, "ending": ending})


def own_seats(request: HttpRequest, table: Table) -> list[str]:
    player = player_id(request)
    return [table.match.seat_url(s.number) for s in table.seats if player and s.player_id == player]


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    match, name = find(code), cleaned(NameForm(request.POST))["name"]
    player = (among_strangers if match.is_public else among_friends)(request, name)
    try:
        seat = opening.join(match.code, player)
    except ConflictError as refusal:
        if refusal.code != "host_away" or is_htmx(request):
            raise
        # The invitation says so, and waits for them.
        answer = render_invitation(request, Table.read(code))
        answer.status_code, answer["X-Refusal"] = refusal.status, refusal.code
        return answer
    return go_to(request, reverse("seat", args=[code, seat]))


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    opening.decline(code, player_id(request))
    return go_to(request, reverse("lobby")) if "then" in request.GET else HttpResponse(status=204)
