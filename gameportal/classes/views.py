"""What a class and a club share: making one, its page, its tournaments and its end."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Club, Player, User
from accounts.players import player_id, viewer
from gameportal.classes import membership, practice, season
from gameportal.classes.forms import ClassForm, ClubForm, WorkForm
from gameportal.core.folding import fold
from gameportal.core.refusals import ForbiddenError, NotFoundError
from gameportal.core.text import Text
from gameportal.games import GAMES
from gameportal.tournaments.models import Stage
from gameportal.web import downloads, links

_MOST_TOURNAMENTS = 30


def own_clubs(request: HttpRequest) -> QuerySet[Club]:
    own = player_id(request) or 0
    joined = Club.objects.filter(members=own)
    return Club.objects.filter(Q(leader=own) | Q(pk__in=joined)).order_by("name")


def find(request: HttpRequest, code: str) -> Club:
    """For those who are in it, and for staff. To anyone else it does not exist."""
    reader = viewer(request)
    known = Q(pk__in=own_clubs(request)) | Q(pk=reader.school_class or 0)
    if club := Club.objects.filter(Q() if reader.is_staff else known, code=code).first():
        return club
    raise NotFoundError("no_club", Text("There is no such class or club, or you are not in it."))


def led(request: HttpRequest, code: str) -> Club:
    if (club := find(request, code)).leader_id != player_id(request):
        raise ForbiddenError("not_organiser", Text("Only the organiser can do that."))
    return club


def by_name(players: QuerySet[Player]) -> list[Player]:
    return sorted(players, key=lambda player: fold(player.name))


def file_name(club: Club, ending: str) -> str:
    return f"{slugify(club.name) or club.code}-{ending}"


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "classes/index.html", {"clubs": own_clubs(request)})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def create(request: HttpRequest, *, is_class: bool) -> HttpResponse:
    form = (ClassForm if is_class else ClubForm)(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(membership.found(cast(User, request.user).player, **form.cleaned_data))
    context = {"form": form, "is_class": is_class}
    return render(request, "classes/new.html", context, status=422 if form.errors else 200)


@require_safe
@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    club, reader = find(request, code), viewer(request)
    tournaments = list(club.tournaments.order_by("-pk")[:_MOST_TOURNAMENTS])
    context = {
        "club": club,
        "leads": (leads := club.leader_id == reader.player_id),
        "reader": reader.player_id,
        "games": GAMES.values(),
        "tournaments": tournaments,
        "is_under_way": tournaments and tournaments[0].stage != Stage.OVER,
        "table": season.table(club),
    }
    if not club.is_class:
        link = links.link_to_share(request, reverse("club-join", args=[club.invitation]))
        context |= {"members": by_name(club.players), "link": link}
    elif leads or reader.is_staff:
        works = practice.works(club, club.players)
        context |= {
            "works": works,
            "earlier": practice.works(club, club.players, whole_term=True)[: -len(works)][::-1],
            "lines": practice.lines(by_name(club.players), works),
            "ideas": practice.costliest_ideas(club),
            "work_form": WorkForm(),
            "sees_practice": True,
            "is_new": not club.pupils.exclude(online_until=None).exists(),
        }
    return render(request, "classes/club.html", context)


@require_POST
def next_tournament(request: HttpRequest, code: str) -> HttpResponse:
    game = GAMES.get(request.POST.get("game", ""))
    return redirect(season.next_tournament(led(request, code), game))


@require_http_methods(["GET", "HEAD", "POST"])
def new_season(request: HttpRequest, code: str) -> HttpResponse:
    club = led(request, code)
    if request.method != "POST":
        return render(request, "classes/new_season.html", {"club": club})
    Club.objects.filter(pk=club.pk).update(season_began_at=timezone.now())
    return redirect(club)


@require_safe
@never_cache
def season_file(request: HttpRequest, code: str) -> StreamingHttpResponse:
    club = find(request, code)
    columns = {
        "rank": _("Rank"),
        "name": _("Player"),
        "points": _("Points"),
        "tournaments": _("Tournaments"),
    }
    rows = ((rank, player.name, *figures) for rank, player, *figures in season.table(club))
    return downloads.sheet(request, columns, rows, file_name(club, "season.csv"))


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, code: str) -> HttpResponse:
    club = led(request, code)
    if request.method != "POST":
        return render(request, "classes/delete.html", {"club": club})
    membership.dissolve(club)
    messages.info(request, _("It has been deleted."))
    return redirect("classes")
