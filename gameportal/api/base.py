"""The API as a whole: who is asking, and how a refusal is told."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer

from gameportal.api import long_polls, schemas, tokens
from gameportal.api.models import Bot
from gameportal.core.text import Text, UserError
from gameportal.web import errors

_REFUSALS = frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503})


class Token(HttpBearer):
    """Never a cookie, so no other site can ask in a visitor's name."""

    def __call__(self, request: HttpRequest) -> Bot:
        return self.authenticate(request, request.headers.get("Authorization", ""))

    def authenticate(self, request: HttpRequest, token: str) -> Bot:
        known = long_polls.unchanged(request)
        return known.bot if known else tokens.bearer_of(token)


def _stranger(request: HttpRequest) -> bool:
    return "Authorization" not in request.headers


def bot_of(request: Any) -> Bot:
    bot: Bot = request.auth
    return bot


def reader_of(request: Any) -> int | None:
    return request.auth.pk if isinstance(request.auth, Bot) else None


def gives(schema: Any) -> dict[str, Any]:
    """The options of a route for bots."""
    return {"response": {200: schema, _REFUSALS: schemas.Refusal}}


def gives_anyone(schema: Any) -> dict[str, Any]:
    """The options of a route that needs no token, though a wrong one is still refused."""
    return gives(schema) | {"auth": [_stranger, Token()], "openapi_extra": {"security": [{}]}}


api = NinjaAPI(
    title="Game Portal",
    version="1",
    description="Lets programs play. docs/bots.md leads from a token to a first game.",
    urls_namespace="api",
    docs_url=None,
    auth=Token(),
)


@api.exception_handler(UserError)
def _refused(request: HttpRequest, error: UserError) -> HttpResponse:
    return errors.refused(request, error)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    # After where it came from and, in a body, the name of the view's parameter.
    source, *path = first["loc"]
    field = next(iter(path[source == "body" :]), source)
    problem = f"{field}: {first['msg']}"
    text = Text("%(problem)s", problem=problem)
    return errors.refused(request, UserError("bad_ply" if field == "ply" else "invalid", text))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return errors.refused(request, UserError("invalid", Text("The request's body is not JSON.")))
