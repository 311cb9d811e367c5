"""Serves Django's ordinary, synchronous views over ASGI."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.core import signals
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpResponse, HttpResponseBase

from gameportal.core.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES

Headers = list[tuple[bytes, bytes]]


def body_limit(path: str) -> int:
    return MAX_UPLOAD_BYTES if path == "/import/" else MAX_REQUEST_BYTES


def too_large(path: str) -> bytes:
    return f"The request is larger than {body_limit(path) // 1000} KB.\n".encode()


class PooledHandler(BaseHandler):
    """Runs each request, middleware and all, in one visit to a lasting thread.

    Django's own ASGI handler makes a thread and a database connection for each request, and
    changes threads twice for each middleware. That costs more than the move itself.
    """

    def __init__(self) -> None:
        self.load_middleware()
        # Apart, so that a class signing in at once holds up nobody's move. SQLite has one writer
        # at a time, so more threads would only sleep on its lock.
        self._moves = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3, "moves")
        self._pages = ThreadPoolExecutor(4, "pages")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, limit, more = BytesIO(), body_limit(scope["path"]), True
        while more and body.tell() <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        if body.tell() > limit:
            refusal = HttpResponse(too_large(scope["path"]), "text/plain", 413)
            status, headers, content = _parts(refusal)
        else:
            body.seek(0)
            is_move = scope["method"] == "POST" and "/seat/" in scope["path"]
            status, headers, content = await asyncio.get_running_loop().run_in_executor(
                self._moves if is_move else self._pages, self._respond, scope, body
            )
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _respond(self, scope: Any, body: BytesIO) -> tuple[int, Headers, bytes]:
        try:
            request = ASGIRequest(scope, body)
            # Django would decode with any codec that the sender names, and some yield broken text.
            if request.encoding:
                request.encoding = "utf-8"
        except (SuspiciousOperation, ValueError):
            return _parts(HttpResponse("The request is malformed.\n", "text/plain", 400))
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        try:
            return _parts(response)
        finally:
            response.close()


def _parts(response: HttpResponseBase) -> tuple[int, Headers, bytes]:
    headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"Set-Cookie", c.OutputString().encode()) for c in response.cookies.values()]
    return response.status_code, headers, b"".join(response)
