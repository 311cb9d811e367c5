"""Django's database sessions and allauth's sign-in, with the look-ups of every request prepared."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from gameportal.prepared import Prepared

_session = Prepared(lambda: Session.objects.filter(session_key="key"))
_user: Prepared[Any] = Prepared(lambda: User.objects.filter(pk=0).annotate(held=F("player")))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        for session in _session(key) if key.isalnum() else ():
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        for user in _user(user_id):
            user.player_id = user.held
            return user if user.is_active else None
        return None
