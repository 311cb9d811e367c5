from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from gameportal.core.text import Text, UserError
from gameportal.forms import first_error


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise UserError("invalid", Text("%(problem)s", problem=first_error(form)))
    return form.cleaned_data
