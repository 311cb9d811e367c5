from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """Every move needs the player, so it comes in the same query."""
        found = User.objects.select_related("player").filter(pk=user_id, is_active=True)
        return next(iter(found), None)
