"""Coming into a club, and leaving it."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Club, User, new_key
from accounts.players import player_id
from gameportal.classes import membership
from gameportal.classes.views import find, led
from gameportal.core.refusals import NotFoundError
from gameportal.core.text import Text
from gameportal.web.shortcuts import go_to


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, key: str) -> HttpResponse:
    if not (club := Club.objects.filter(invitation=key, is_class=False).first()):
        raise NotFoundError("stale_link", Text("This link no longer works. Ask for a new one."))
    member = cast(User, request.user).player
    if request.method == "POST":
        membership.join(club, member)
    elif not club.members.contains(member):
        return render(request, "classes/join.html", {"club": club})
    return redirect(club)


@require_POST
def new_link(request: HttpRequest, code: str) -> HttpResponse:
    club = led(request, code)
    Club.objects.filter(pk=club.pk).update(invitation=new_key())
    return go_to(request, club.get_absolute_url())


@require_POST
def remove_member(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """The leader may remove anyone, and anyone themselves."""
    is_leaving = pk == player_id(request)
    club = (find if is_leaving else led)(request, code)
    membership.remove_member(club, get_object_or_404(club.members, pk=pk))
    return go_to(request, reverse("classes") if is_leaving else club.get_absolute_url())
