"""Checks a password, with a limit on wrong guesses that no spelling or header gets round."""

import math
from datetime import timedelta
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import FailedSignIn, User
from accounts.names import key_of

MOST_FAILURES, WINDOW = 5, timedelta(minutes=5)


def _candidates(login: str) -> list[User]:
    """More than one only for names or addresses that the first release let collide."""
    if "@" in login:
        found = User.objects.filter(
            Q(email=login.lower()) | Q(email="", pending_email=login.lower())
        )
    else:
        found = User.objects.filter(Q(name_key=key_of(login)) | Q(former_name_key=key_of(login)))
    return (
        sorted(found.order_by("pk")[:10], key=lambda user: user.username != login) if login else []
    )


def owner_of(login: str, password: str) -> User | None:
    """Active or not. With no limit on guesses."""
    if not (candidates := _candidates(login)):
        # So that the time taken does not tell which addresses have an account.
        User().set_password(password)
    return next((user for user in candidates if user.check_password(password)), None)


def guess(login: str, password: str) -> User | None:
    """Raises ValidationError, which says for how long, if there have been too many wrong ones."""
    candidates = _candidates(login)
    key = _digest(candidates[0].name_key if candidates else key_of(login))
    # Stored first, so that guesses made at the same moment count each other.
    attempt = FailedSignIn.objects.create(key=key)
    recent = FailedSignIn.objects.filter(key=key, at__gt=attempt.at - WINDOW, pk__lt=attempt.pk)
    if len(earlier := recent.order_by("-at")[:MOST_FAILURES]) == MOST_FAILURES:
        attempt.delete()
        left = earlier[MOST_FAILURES - 1].at + WINDOW - timezone.now()
        minutes = max(1, math.ceil(left.total_seconds() / 60))
        text = ngettext(
            "Too many wrong passwords. Try again in %(minutes)d minute, or reset your password.",
            "Too many wrong passwords. Try again in %(minutes)d minutes, or reset your password.",
            minutes,
        )
        raise ValidationError(text % {"minutes": minutes})
    if user := owner_of(login, password):
        attempt.delete()
    return user


def is_password_of(user: User, password: str) -> bool:
    return guess(user.username, password) == user


def lift_lockout(user: User) -> None:
    FailedSignIn.objects.filter(key=_digest(user.name_key)).delete()


def _digest(key: str) -> str:
    """People type passwords into the wrong field."""
    return sha256(key.encode()).hexdigest()
