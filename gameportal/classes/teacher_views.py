"""What a teacher does with the pupils, their cards and their work."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Club
from gameportal.classes import cards, membership, practice
from gameportal.classes.forms import PupilForm, PupilsForm, WorkForm
from gameportal.classes.views import by_name, file_name, led
from gameportal.core.text import UserError
from gameportal.display.exports import matches_of
from gameportal.display.listings import rows, scored
from gameportal.learning.coaches import coached_games
from gameportal.models import Status
from gameportal.web import downloads, links
from gameportal.web.shortcuts import cleaned

_RECENT_MATCHES = 10


def _taught(request: HttpRequest, code: str) -> Club:
    if not (club := led(request, code)).is_class:
        raise Http404
    return club


@require_http_methods(["GET", "HEAD", "POST"])
def add_pupils(request: HttpRequest, code: str) -> HttpResponse:
    club = _taught(request, code)
    form = PupilsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            membership.add_pupils(club, form.cleaned_data["pupils"])
            return redirect(club)
        except UserError as error:
            form.add_error("pupils", error.text.render(gettext))
    context = {"club": club, "form": form}
    return render(request, "classes/add_pupils.html", context, status=422 if form.errors else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pupil(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    club = _taught(request, code)
    found = get_object_or_404(club.pupils, pk=pk)
    form = PupilForm(request.POST or None, initial={"name": found.name})
    if form.is_valid():
        membership.rename(found, form.cleaned_data["name"])
        return redirect(club)
    works = practice.works(club, club.pupils.filter(pk=pk), whole_term=True)
    played = matches_of(pk).filter(status=Status.OVER).exclude(started_at=None)
    context = {
        "club": club,
        "form": form,
        "line": practice.lines([found], works[::-1])[0],
        "rows": scored(rows(played.order_by("-pk")[:_RECENT_MATCHES])),
    }
    return render(request, "classes/pupil.html", context, status=422 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def remove_pupil(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    club = _taught(request, code)
    found = get_object_or_404(club.pupils, pk=pk)
    if request.method != "POST":
        return render(request, "classes/remove_pupil.html", {"club": club, "pupil": found})
    membership.remove_pupil(found)
    return redirect(club)


@require_POST
def replace_card(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    cards.replace(get_object_or_404(_taught(request, code).pupils, pk=pk))
    messages.info(request, _("This is the new card. The old one no longer works."))
    return redirect("class-card", code, pk)


def _cards(request: HttpRequest, club: Club, **only: int) -> list[tuple[Any, str]]:
    pupils = by_name(club.pupils.filter(card__isnull=False, **only).select_related("card"))
    return [(p.card, links.link_to_share(request, p.card.get_absolute_url())) for p in pupils]


@require_safe
@never_cache
def print_cards(request: HttpRequest, code: str, **only: int) -> HttpResponse:
    club, address = _taught(request, code), links.link_to_share(request, reverse("card"))
    context = {
        "club": club,
        "cards": [(card, links.qr_code(link)) for card, link in _cards(request, club, **only)],
        "address": address.partition("://")[2].rstrip("/"),
        "is_only_local": links.is_only_local(address),
    }
    return render(request, "classes/cards.html", context)


@require_safe
@never_cache
def cards_file(request: HttpRequest, code: str) -> StreamingHttpResponse:
    club = _taught(request, code)
    columns = {"name": _("Name"), "link": _("Link"), "code": _("Code")}
    found = ((card.pupil.name, link, card.printed_code) for card, link in _cards(request, club))
    return downloads.sheet(request, columns, found, file_name(club, "cards.csv"))


@require_POST
def set_work(request: HttpRequest, code: str) -> HttpResponse:
    club, new = _taught(request, code), cleaned(WorkForm(request.POST))["work"]
    new.school_class = club
    today = club.assignments.filter(set_at__date=timezone.localdate())
    if not today.filter(game=new.game, lesson=new.lesson, puzzles=new.puzzles).exists():
        new.save()
    return redirect(club)


@require_POST
def withdraw_work(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    club = _taught(request, code)
    club.assignments.filter(pk=pk).delete()
    return redirect(club)


@require_safe
@never_cache
def report_file(request: HttpRequest, code: str) -> StreamingHttpResponse:
    """The whole term: a row for each pupil, and a column for each thing that was set."""
    club = _taught(request, code)
    works = practice.works(club, club.players, whole_term=True)
    columns: dict[str, Any] = {"name": _("Name"), "last_seen": _("Last here")}
    for game in coached_games():
        titles = {
            "rating": _("Rating"),
            "games": _("Games at their level"),
            "idea": _("Costliest idea"),
        }
        for key, title in titles.items():
            columns[f"{game.slug}_{key}"] = format_lazy("{}: {}", game.title, title)
    for number, (each, _done) in enumerate(works, 1):
        day = timezone.localdate(each.set_at)
        key = f"{number} {day} {each.game} {each.lesson or f'{each.puzzles} puzzles'}"
        columns[key] = format_lazy("{} {}", day, each)
    lines = map(_report_row, practice.lines(by_name(club.players), works))
    return downloads.sheet(request, columns, lines, file_name(club, "report.csv"))


def _report_row(line: practice.Line) -> list[object]:
    row: list[object] = [line.pupil.name, line.last_here and timezone.localdate(line.last_here)]
    for ladder in line.ladders:
        idea = str(ladder.weaknesses[0].fault) if ladder.weaknesses else None
        row += [
            round(ladder.skill.value) if ladder.ladder_games else None,
            ladder.ladder_games,
            idea,
        ]
    return row + [count for _assignment, count in line.done]
