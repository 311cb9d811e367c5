from collections.abc import Callable
from contextlib import suppress

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player
from accounts.players import player_id

View = Callable[[HttpRequest], HttpResponse]
_RENEWED_KEY = "renewed_on"


def renew_session(get_response: View) -> View:
    """Once a day, so that a session ends a year after the last visit and not after the first."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, now = get_response(request), timezone.now()
        session, today = request.session, now.date().isoformat()
        # A database that takes no writes can still show a page.
        with suppress(DatabaseError):
            is_due = session.accessed and session.get(_RENEWED_KEY) != today
            if is_due and (player := player_id(request)):
                Player.objects.filter(pk=player).update(seen_at=now)
                session[_RENEWED_KEY] = today
        return response

    return middleware
