from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gameportal.games import GAMES


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "learning/learn.html", {"games": GAMES.values()})
