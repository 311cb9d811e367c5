"""Every signed-in session stores the path `gameportal.sessions.Backend`, so it may never move."""

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return User.objects.select_related("player").filter(pk=user_id, is_active=True).first()
