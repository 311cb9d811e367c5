"""What a pupil does: coming in, playing a classmate, and making way for the next."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from accounts.players import CLASS_KEY, current_player, current_pupil
from gameportal.classes import cards, practice
from gameportal.classes.fragments import Classmates, Upcoming
from gameportal.core.clock import TimeControl
from gameportal.core.refusals import ForbiddenError, status_of
from gameportal.core.text import UserError
from gameportal.games import GAMES, Game
from gameportal.lobby import levels
from gameportal.lobby.fragments import OwnMatches
from gameportal.lobby.views import lobby
from gameportal.matches import opening
from gameportal.models import Match
from gameportal.web import throttle
from gameportal.web.shortcuts import go_to

# With a clock, a match that is walked away from at the bell ends by itself.
_CLOCK = TimeControl.parse("600+10")


@require_safe
@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    """A pupil's is the class's, and anyone else's the lobby."""
    if not ((pupil := current_pupil(request)) and (school_class := pupil.school_class)):
        return lobby(request)
    works = practice.works(school_class, Player.objects.filter(pk=pupil.pk))
    context = {
        "club": school_class,
        "pupil": pupil,
        "set_work": [(work.assignment, work.done[pupil.pk]) for work in works],
        "games": [(game, levels.progress(pupil.pk, game)) for game in GAMES.values()],
        "own": OwnMatches(pupil.pk).html(),
        "upcoming": Upcoming(school_class.pk).html(pupil.pk),
        "classmates": Classmates(school_class.pk).html(pupil.pk),
        "socket": "/ws/class/",
    }
    return render(request, "classes/front.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def type_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "classes/type_code.html")
    try:
        cards.sign_in(request, cards.with_code(request, request.POST.get("code", "")))
    except UserError as error:
        context = {"error": error.text.render(gettext), "typed": request.POST.get("code", "")}
        return render(request, "classes/type_code.html", context, status=status_of(error))
    return redirect("lobby")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: HttpRequest, key: str) -> HttpResponse:
    card = cards.with_key(request, key)
    if request.method != "POST":
        return render(request, "classes/link.html", {"card": card})
    cards.sign_in(request, card)
    return redirect("lobby")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def not_me(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "classes/not_me.html", {"player": current_player(request)})
    was_pupil, wanted = request.session.get(CLASS_KEY), request.GET.get("next", "")
    cards.sign_out(request)
    if was_pupil:
        return redirect("card")
    return redirect(wanted if url_has_allowed_host_and_scheme(wanted, None) else "lobby")


@require_POST
def challenge(request: HttpRequest, pk: int, game: Game[Any]) -> HttpResponse:
    """If either has already challenged the other, that is the match."""
    if not (pupil := current_pupil(request)):
        raise ForbiddenError("other_class", opening.ONLY_CLASSMATES)
    classmates = Player.objects.filter(school_class=pupil.school_class_id).exclude(pk=pupil.pk)
    classmate = get_object_or_404(classmates, pk=pk)
    waiting = Match.objects.waiting()
    if theirs := waiting.filter(creator=classmate, invited=pupil, game=game.slug).first():
        return go_to(request, theirs.seat_url(opening.join(theirs.code, pupil)))
    if own := waiting.filter(creator=pupil, invited=classmate, game=game.slug).first():
        return go_to(request, own.seat_url(own.seats.get(player=pupil).number))
    throttle.limit_hourly(request, "new_matches")
    seat, terms = secrets.randbits(1), opening.Terms(_CLOCK, invited=classmate)
    return go_to(request, opening.create(game, pupil, seat, None, terms).match.seat_url(seat))
