from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.players import as_guest, current_player, ensure_player
from gameportal.display.wording import guest_name, shown_name
from gameportal.matches.people import rename
from gameportal.web.forms import NameForm


@require_http_methods(["GET", "HEAD", "POST"])
def change_name(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    player = current_player(request)
    form = NameForm(request.POST or None, initial={"name": player.name if player else ""})
    form.seen_by(strangers=True)
    if form.is_valid():
        if form.has_changed() or "clear" in request.POST:
            name = "" if "clear" in request.POST else as_guest(form.cleaned_data["name"])
            rename(ensure_player(request), name)
        return redirect("lobby")
    context = {"form": form, "stand_in": player and guest_name(player.pk), "used": _names(player)}
    return render(request, "players/name.html", context, status=422 if form.errors else 200)


def _names(player: Player | None) -> list[str]:
    if player is None:
        return []
    typed = (rows.values_list("name", flat=True) for rows in (player.seats, player.entries))
    return sorted({shown_name(name) for name in chain([player.name], *typed) if name})
