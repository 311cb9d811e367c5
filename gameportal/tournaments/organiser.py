"""What the organiser does."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from accounts.players import as_guest, ensure_player, player_id
from gameportal.core.refusals import ForbiddenError
from gameportal.core.text import Text, UserError
from gameportal.notices import board
from gameportal.tournaments import changes, entries, results, rounds
from gameportal.tournaments.forms import PlanForm, TimeForm, TournamentForm
from gameportal.tournaments.models import USUAL_PAUSE, Result, State, Tournament
from gameportal.tournaments.views import done
from gameportal.web import links
from gameportal.web.forms import NameForm
from gameportal.web.shortcuts import cleaned, go_to


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def create(request: HttpRequest) -> HttpResponse:
    organiser, club = ensure_player(request), None
    if "club" in request.GET:
        club = get_object_or_404(organiser.led_clubs, code=request.GET["club"])
    form = TournamentForm(request.POST if request.method == "POST" else None, club)
    if not form.is_valid():
        plan = PlanForm(form.data or {field.name: field.value() for field in form}).plan()
        context = {"form": form, "plan": plan}
        return render(request, "tournaments/new.html", context, status=422 if form.errors else 200)
    with transaction.atomic():
        tournament = changes.create(organiser, **form.columns())
        if club:
            entries.enter_unasked(tournament, club.players)
        rounds.schedule(tournament, form.cleaned_data["starts_at"])
        tournament.save()
    return redirect(tournament)


@require_safe
def plan(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/plan.html", {"plan": PlanForm(request.GET).plan()})


def _own(request: HttpRequest, tournament: Tournament) -> Tournament:
    if not tournament.is_run_by(player_id(request)):
        raise ForbiddenError("not_organiser", Text("Only the organiser can do that."))
    return tournament


@contextmanager
def _organising(request: HttpRequest, code: str) -> Iterator[Tournament]:
    with changes.changing_tournament(code) as tournament:
        yield _own(request, tournament)


def _is_current(request: HttpRequest, tournament: Tournament) -> bool:
    """A button names the round that it was drawn in, so a second press does nothing."""
    return request.POST.get("round", str(tournament.round)) == str(tournament.round)


@require_POST
def next_round(request: HttpRequest, code: str) -> HttpResponse:
    _own(request, changes.find(code))
    rounds.start_next(code, partial(_is_current, request))
    return done(request, code)


@require_POST
def end_round(request: HttpRequest, code: str) -> HttpResponse:
    with _organising(request, code) as tournament:
        if _is_current(request, tournament):
            rounds.end_round(tournament)
    return done(request, code)


@require_POST
def finish(request: HttpRequest, code: str) -> HttpResponse:
    with _organising(request, code) as tournament:
        rounds.finish(tournament)
    return done(request, code)


@require_POST
def change(request: HttpRequest, code: str) -> HttpResponse:
    with _organising(request, code) as tournament:
        if "automatic" in request.POST:
            rounds.set_pause(tournament, USUAL_PAUSE if request.POST["automatic"] == "1" else None)
        if "latecomers" in request.POST:
            tournament.admits_latecomers = request.POST["latecomers"] == "1"
    return done(request, code)


@require_http_methods(["GET", "HEAD", "POST"])
def reschedule(request: HttpRequest, code: str) -> HttpResponse:
    tournament = _own(request, changes.find(code))
    posted = request.POST if request.method == "POST" else None
    form = TimeForm(posted, initial={"starts_at": tournament.next_round_at})
    if not form.is_valid():
        context = {"tournament": tournament, "form": form}
        return render(request, "tournaments/time.html", context, status=422 if form.errors else 200)
    with _organising(request, code) as tournament:
        if (
            moment := form.cleaned_data["starts_at"]
        ) != tournament.next_round_at or tournament.gives_up_at:
            rounds.schedule(tournament, moment)
            told = Player.objects.filter(entries__tournament=tournament, entries__state=State.IN)
            for entrant in told.exclude(pk=tournament.organiser_id or 0).filter(is_bot=False):
                text = Text("The start of your tournament has been moved.")
                board.tell(entrant.pk, text, tournament.get_absolute_url())
    return redirect(tournament)


@require_http_methods(["GET", "HEAD", "POST"])
def player(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _change_player(request, code, pk)
    tournament = _own(request, changes.find(code))
    entrant = get_object_or_404(tournament.entrants, pk=pk)
    path = reverse("tournament-come-back", args=[code, entries.key_to(entrant)])
    link = links.link_to_share(request, path)
    context = {
        "tournament": tournament,
        "entrant": entrant,
        "link": link,
        "qr_code": links.qr_code(link),
        "link_minutes": entries.LINK_LIFE.seconds // 60,
    }
    return render(request, "tournaments/player.html", context)


def _change_player(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    with _organising(request, code) as tournament:
        entrant = get_object_or_404(tournament.entrants, pk=pk)
        match request.POST.get("do"):
            case "rename":
                name = cleaned(NameForm(request.POST))["name"]
                is_own = entrant.player and (
                    name == entrant.player.name or entrant.player.school_class_id
                )
                entries.rename(entrant, name if is_own else as_guest(name))
            case "remove":
                entries.leave(entrant, State.REMOVED)
            case "admit":
                entries.admit(entrant)
            case _:
                raise UserError("invalid", Text("Choose what to do with this player."))
    if "stay" in request.POST:
        return done(request, code)
    return go_to(request, tournament.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
def result(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    if request.method == "POST":
        with _organising(request, code) as tournament:
            pairing = get_object_or_404(tournament.pairings, pk=pk)
            results.overrule(pairing, request.POST.get("result", ""))
            rounds.settle(tournament)
        return redirect(tournament)
    tournament = _own(request, changes.find(code))
    context = {
        "tournament": tournament,
        "pairing": get_object_or_404(tournament.pairings.exclude(second=None), pk=pk),
        "results": [choice for choice in Result.choices if choice[0] != Result.BYE],
    }
    return render(request, "tournaments/result.html", context)
