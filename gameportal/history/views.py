"""Lists of finished matches."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.players import player_id
from gameportal.history import search
from gameportal.history.forms import EveryonesHistoryForm, HistoryForm, ImportsForm
from gameportal.web.shortcuts import find_player


@require_safe
def everyone(request: HttpRequest) -> HttpResponse:
    return _list(request, _("All matches"), search.of_everyone, EveryonesHistoryForm)


@require_safe
def own(request: HttpRequest) -> HttpResponse:
    reader = player_id(request) or 0
    return _list(request, _("My matches"), partial(search.of_player, reader, reader))


@require_safe
def imported(request: HttpRequest) -> HttpResponse:
    finder = partial(search.imported_by, player_id(request) or 0)
    return _list(request, _("Imported games"), finder, ImportsForm)


@require_safe
def of_player(request: HttpRequest, username: str) -> HttpResponse:
    player = find_player(username)
    title = _("Matches of %(name)s") % {"name": player.name}
    return _list(request, title, partial(search.of_player, player.pk, player_id(request)))


def _list(
    request: HttpRequest,
    title: str,
    finder: Callable[[search.Filters], search.Page],
    form_class: type[HistoryForm] = HistoryForm,
) -> HttpResponse:
    form = form_class(request.GET)
    used = {field.name for field in form.visible_fields() if request.GET.get(field.name)}
    name = form.fields["opponent"]
    name.widget.attrs |= dict.fromkeys(("aria-label", "placeholder"), name.label)
    context = {
        "title": title,
        "form": form,
        "page": finder(form.cleaned_data) if form.is_valid() else None,
        "is_filtered": bool(used),
        "has_more_filters": bool(used - {"opponent"}),
    }
    return render(request, "history/history.html", context, status=422 if form.errors else 200)
