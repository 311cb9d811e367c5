from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from accounts.models import User


class ResetTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """Mending a mistyped address voids any link that was sent to it."""
        value: str = super()._make_hash_value(user, timestamp)
        return value if user.email else value + user.pending_email
