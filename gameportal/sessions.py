"""Every signed-in session stores the path `gameportal.sessions.Backend`, so it may never move."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import signing_in
from accounts.models import User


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
