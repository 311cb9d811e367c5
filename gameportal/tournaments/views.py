"""What players and onlookers do."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Club
from accounts.players import as_guest, ensure_player, player_id, viewer
from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text
from gameportal.matches.table import Table
from gameportal.notices import arrivals
from gameportal.tournaments import entries, fragments
from gameportal.tournaments.changes import changing_tournament, find, require_unfinished
from gameportal.tournaments.models import Entrant, State, Tournament, as_code
from gameportal.web import links
from gameportal.web.forms import NameForm
from gameportal.web.shortcuts import cleaned, go_to, is_htmx

_MOST_OWN = 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    reader = viewer(request)
    if reader.school_class:
        return redirect(Club.objects.get(pk=reader.school_class))
    typed = request.GET.get("code", "")[:100]
    code = as_code(typed)
    if found := Tournament.objects.open_to(reader).filter(code=code).first():
        return redirect(found)
    context = fragments.Listed().load() | {
        "typed": typed,
        "own": own_tournaments(request)[:_MOST_OWN],
    }
    return render(request, "tournaments/index.html", context, status=404 if typed else 200)


def own_tournaments(request: HttpRequest) -> Any:
    if (reader := player_id(request)) is None:
        return Tournament.objects.none()
    entered = Entrant.objects.filter(player=reader).exclude(state=State.REMOVED)
    own = Q(organiser=reader) | Q(pk__in=entered.values("tournament"))
    return Tournament.objects.filter(own).order_by("-pk")


def _page(request: HttpRequest, code: str, template: str, socket: str) -> HttpResponse:
    tournament, reader = find(code), player_id(request)
    place = fragments.Place(tournament.pk, code)
    context = place.load()
    # Pupils come in with their cards, and find it on their front page.
    is_for_pupils = tournament.club and tournament.club.is_class
    link = links.link_to_share(
        request, reverse("card") if is_for_pupils else tournament.get_absolute_url()
    )
    context |= {
        "variant": tournament.is_run_by(reader),
        "own": place.variant(context, reader),
        "form": NameForm().seen_by(strangers=tournament.is_public),
        "socket": f"/ws{tournament.get_absolute_url()}{socket}",
        "link": link,
        "qr_code": lambda: links.qr_code(link),
        "is_only_local": links.is_only_local(link),
        "address": link.removesuffix(f"{code}/").rstrip("/").partition("://")[2],
    }
    return render(request, template, context)


@require_safe
def show(request: HttpRequest, code: str) -> HttpResponse:
    return _page(request, code, "tournaments/tournament.html", "")


@require_safe
def projector(request: HttpRequest, code: str) -> HttpResponse:
    return _page(request, code, "tournaments/projector.html", "projector/")


def done(request: HttpRequest, code: str) -> HttpResponse:
    """A page that asked through htmx is told by its socket."""
    return HttpResponse(status=204) if is_htmx(request) else redirect("tournament", code)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    require_unfinished(find(code))
    name = cleaned(NameForm(request.POST))["name"]
    player = ensure_player(request)
    is_new = not player.entries.filter(tournament__code=code).exists()
    with changing_tournament(code) as tournament:
        entries.join(tournament, player.known_as(as_guest(name) or player.name))
    # A stranger's socket does not know the guest that they have become.
    return go_to(request, tournament.get_absolute_url()) if is_new else done(request, code)


def _own_place(request: HttpRequest, tournament: Tournament) -> Entrant | None:
    require_unfinished(tournament)
    return entries.place_of(tournament, player_id(request))


@require_POST
def sit_out(request: HttpRequest, code: str) -> HttpResponse:
    with changing_tournament(code) as tournament:
        if not (entrant := _own_place(request, tournament)):
            raise ForbiddenError("not_entered", Text("You have no place in this tournament."))
        entries.sit_out(entrant)
    return done(request, code)


@require_POST
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    with changing_tournament(code) as tournament:
        if entrant := _own_place(request, tournament):
            entries.leave(entrant, State.WITHDRAWN)
    return done(request, code)


@require_safe
def play(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find(code)
    entrant = entries.place_of(tournament, player_id(request))
    if entrant and (pairing := entries.running_pairing(entrant)) and pairing.match:
        seat = pairing.seat_of(entrant)
        arrivals.visit(Table.read(pairing.match.code), seat)
        return redirect(pairing.match.seat_url(seat))
    return redirect(tournament)


@require_safe
def of_match(request: HttpRequest, code: str) -> HttpResponse:
    """A match's link does not give an unlisted tournament away."""
    known = Q(is_public=True) | Q(pk__in=own_tournaments(request).values("pk"))
    found = Tournament.objects.filter(known, pairings__match__code=code).first()
    return redirect(found or reverse("lobby"))


@require_http_methods(["GET", "HEAD", "POST"])
def come_back(request: HttpRequest, code: str, key: str) -> HttpResponse:
    tournament = find(code)
    own = entries.place_of(tournament, player_id(request))
    if own and entries.is_key_to(own, key):  # A second press, or a second scan.
        return redirect("tournament-play", code)
    entrant = entries.opened_by(tournament, key)
    if request.method != "POST":
        context = {"tournament": tournament, "entrant": entrant}
        return render(request, "tournaments/come_back.html", context)
    player = ensure_player(request)
    with changing_tournament(code) as tournament:
        entries.hand_over(entries.opened_by(tournament, key), player)
    return redirect("tournament-play", code)
