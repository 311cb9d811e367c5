from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Player
from gameportal.core.refusals import NotFoundError
from gameportal.core.text import Text, UserError
from gameportal.web.forms import first_error

_MOST_NOTES = 8


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise UserError("invalid", Text("%(problem)s", problem=first_error(form)))
    return form.cleaned_data


def tell_notes(request: HttpRequest, notes: list[Text]) -> None:
    """What a reader left out of a file."""
    sentences = list(dict.fromkeys(note.render(_) for note in notes))
    if more := sentences[_MOST_NOTES:]:
        rest = _("Further remarks like these: %(count)d.") % {"count": len(more)}
        sentences[_MOST_NOTES:] = [rest]
    for sentence in sentences:
        messages.info(request, sentence)


def find_player(username: str) -> Player:
    if player := Player.objects.called(username):
        return player
    raise NotFoundError("no_player", Text("Nobody has that username."))
