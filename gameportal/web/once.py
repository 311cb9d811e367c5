"""A form that is sent twice acts once, and both times gets the same answer.

Each form carries a random field, `once`. A POST without it, such as a program's, always acts.
"""

import base64
import hashlib
import json
import secrets
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django import template
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.defaulttags import CsrfTokenNode
from django.utils import timezone
from django.utils.html import format_html

from gameportal.config.connections import give_back
from gameportal.config.logs import surviving
from gameportal.models import Submission
from gameportal.web.errors import is_for_api

View = Callable[[HttpRequest], HttpResponse]

REMEMBERED_FOR = timedelta(days=30)
# A request that has no answer by then is taken to have died with its process.
_LEASE = timedelta(seconds=30)
_POLL_SECONDS = 0.05

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """In place of Django's tag, so that no form can forget the field, not even the admin's."""
    field = '{}<input type="hidden" name="once" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), secrets.token_hex(16))


def act_once(get_response: View) -> View:
    """Outside the middleware that sets cookies: a browser drops the first answer, and its session,
    when the button is pressed again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or is_for_api(request) or not request.POST.get("once"):
            return get_response(request)
        return _answer(request, get_response, _digest_of(request))

    return middleware


def _answer(request: HttpRequest, get_response: View, key: bytes) -> HttpResponse:
    # An answer may hold a session or a bot's token, so only the request itself can open it.
    cipher, name = Fernet(base64.urlsafe_b64encode(key)), hashlib.sha256(key).hexdigest()
    if earlier := _claim_or_await(name):
        own_key = hashlib.sha256(key + _visitor(request.COOKIES).encode()).digest()
        repeated = _repeated(request, json.loads(cipher.decrypt(earlier)))
        return repeated or _answer(request, get_response, own_key)
    response, claim = get_response(request), Submission.objects.filter(pk=name)
    with surviving("Remembering a form's answer"):
        # A refusal or a download has made nothing, and may be tried again.
        if response.status_code >= 400 or response.streaming:
            claim.delete()
        else:
            answer = json.dumps(_described(request, response)).encode()
            claim.update(encrypted_answer=cipher.encrypt(answer).decode())
    return response


def _digest_of(request: HttpRequest) -> bytes:
    """The same form with another button or other values is another wish."""
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    digest = hashlib.sha256(json.dumps([request.get_full_path(), fields]).encode())
    for name in sorted(request.FILES):
        for file in request.FILES.getlist(name):
            digest.update(file.read())
            file.seek(0)
    return digest.digest()


def _claim_or_await(name: str) -> str:
    """The first request's answer, or "" if this one is the first."""
    while True:
        row, is_first = Submission.objects.get_or_create(pk=name)
        if is_first or row.encrypted_answer:
            return row.encrypted_answer
        if abs(timezone.now() - row.made_at) > _LEASE:
            Submission.objects.filter(pk=name, made_at=row.made_at, encrypted_answer="").delete()
        give_back()
        time.sleep(_POLL_SECONDS)


def _visitor(cookies: dict[str, str]) -> str:
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(settings.CSRF_COOKIE_NAME, "")


def _described(request: HttpRequest, response: HttpResponse) -> dict[str, Any]:
    given = {name: cookie.value for name, cookie in response.cookies.items()}
    return {
        "visitor_before": _visitor(request.COOKIES),
        "visitor_after": _visitor(request.COOKIES | given),
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "content": base64.b64encode(response.content).decode(),
    }


def _repeated(request: HttpRequest, answer: dict[str, Any]) -> HttpResponse | None:
    """None for anyone else, such as the next person at a tablet."""
    visitor = _visitor(request.COOKIES)
    if visitor not in (answer["visitor_before"], answer["visitor_after"]):
        return None
    content = base64.b64decode(answer["content"])
    response = HttpResponse(content, status=answer["status"], headers=answer["headers"])
    for cookie in answer["cookies"] if visitor == answer["visitor_before"] else ():
        response.cookies.load(cookie)
    return response
