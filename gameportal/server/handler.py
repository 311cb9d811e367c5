"""Django's own ASGI handler, made to distrust what a request says about itself."""

from typing import IO, Any

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest


class Handler(ASGIHandler):
    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        try:
            request, refusal = super().create_request(scope, body_file)
        except (SuspiciousOperation, ValueError):
            return None, HttpResponseBadRequest("The request is malformed.\n", "text/plain")
        if request:
            # A chunked body states no length, and the limit on sizes needs one.
            request.META["CONTENT_LENGTH"] = str(body_file.seek(0, 2))
            body_file.seek(0)
            # Django would decode with any codec that the sender names, and some yield broken text.
            if request.encoding:
                request.encoding = "utf-8"
        return request, refusal
