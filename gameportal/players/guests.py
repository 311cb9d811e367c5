from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.players import as_guest, current_player, ensure_player
from gameportal.display.phrases import guest_name
from gameportal.matches.naming import rename
from gameportal.web.forms import NameForm


@require_http_methods(["GET", "HEAD", "POST"])
def change_name(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    player = current_player(request)
    form = NameForm(request.POST or None, initial={"name": player.name if player else ""})
    form.seen_by(strangers=True)
    if form.is_valid():
        rename(ensure_player(request), as_guest(form.cleaned_data["name"]))
        return redirect("lobby")
    context = {"form": form, "stand_in": player and guest_name(player.pk)}
    return render(request, "players/name.html", context, status=422 if form.errors else 200)
