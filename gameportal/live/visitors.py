"""Who is behind a socket."""

from collections.abc import Collection
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.utils import timezone, translation

from accounts.models import Player, User
from accounts.players import Viewer, player_id, viewer
from gameportal.sessions import SessionStore


@dataclass(frozen=True, slots=True)
class Visitor:
    address: str
    language: str
    player_id: int | None
    session_key: str | None
    # An account's password hash. A new password ends the sockets that knew the old one.
    password: str | None
    # The page's edition, if it says.
    edition: str = ""
    viewer: Viewer = field(default_factory=Viewer)

    @property
    def has_account(self) -> bool:
        return self.password is not None


def identify(scope: dict[str, Any]) -> Visitor | None:
    """None if the socket was opened by another site's page."""
    try:
        request = ASGIRequest({**scope, "method": "GET"}, BytesIO())
        origin = request.headers.get("Origin", "")
        # A proxy may pass on another Host than the browser named.
        is_public = origin and origin == settings.PUBLIC_URL
        if urlsplit(origin).netloc != request.get_host() and not is_public:
            return None
        language = request.GET.get("lang", "")
    except (SuspiciousOperation, ValueError):
        return None
    if language not in dict(settings.LANGUAGES):
        language = translation.get_language_from_request(request)
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = user = auth.get_user(request)
    return Visitor(
        request.META.get("REMOTE_ADDR", ""),
        language,
        player_id(request),
        request.session.session_key,
        user.password if isinstance(user, User) else None,
        request.GET.get("edition", ""),
        viewer(request),
    )


def signed_out(visitors: Collection[Visitor]) -> set[Visitor]:
    """Those whose session or account has ended, in two queries."""
    keys = {visitor.session_key for visitor in visitors}
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    live_keys = set(sessions.values_list("pk", flat=True))
    accounts = Player.objects.accounts().filter(
        pk__in={visitor.player_id for visitor in visitors if visitor.has_account}
    )
    passwords: dict[int | None, str] = dict(accounts.values_list("pk", "user__password"))
    return {
        visitor
        for visitor in visitors
        if visitor.session_key not in live_keys
        or visitor.password != passwords.get(visitor.player_id)
    }
