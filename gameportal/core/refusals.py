"""Reasons to turn a request down. `GuardMiddleware` answers with the status and the sentence."""

from gameportal.core.text import Text, UserError


class UnauthorizedError(UserError):
    status = 401


class ForbiddenError(UserError):
    status = 403


class NotFoundError(UserError):
    status = 404


class ConflictError(UserError):
    """The request made sense once, but the match has moved on."""

    status = 409


class TooLargeError(UserError):
    status = 413


class TooManyError(UserError):
    status = 429


class UnavailableError(UserError):
    status = 503


def outage() -> UnavailableError:
    return UnavailableError(
        "unavailable", Text("The site cannot use its database just now. Try again shortly.")
    )


def status_of(error: UserError) -> int:
    return getattr(error, "status", 422)
