"""Stored sessions hold the path of `Backend` and the name of `SessionStore`: keep both."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.core.signing import Signer
from django.http import HttpRequest

from accounts import signing_in
from accounts.models import User


class SessionStore(db.SessionStore):
    def decode(self, session_data: Any) -> Any:
        """Whatever key signed it. A guest has no password, so a lost key must not cost a session.

        The row comes from our own database, and only its random id is in the cookie. An account
        is still signed out, because its password's hash is checked with the key.
        """
        unsigned = session_data.rpartition(":")[0]
        return super().decode(Signer(salt=self.key_salt).sign(unsigned))


class Backend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> User | None:
        user = signing_in.owner_of(username or "", password or "")
        return user if user and user.is_active else None

    def get_user(self, user_id: int) -> User | None:
        return User.objects.select_related("player").filter(pk=user_id, is_active=True).first()
