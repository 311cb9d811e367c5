"""Reasons to turn a request down. `GuardMiddleware` answers with the status and the sentence."""

from gameportal.core.text import UserError


class ForbiddenError(UserError):
    status = 403


class NotFoundError(UserError):
    status = 404


class ConflictError(UserError):
    """The request made sense once, but the match has moved on."""

    status = 409


class TooManyError(UserError):
    status = 429


def status_of(error: UserError) -> int:
    return getattr(error, "status", 422)
