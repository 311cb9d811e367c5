"""Django's own ASGI handler, made to distrust requests, and to take a crowd in turn."""

import asyncio
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest

_PAGES_AT_A_TIME, _LONGEST_TURN_SECONDS = 4, 0.5


class Handler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._places = asyncio.Semaphore(_PAGES_AT_A_TIME)

    def load_middleware(self, is_async: bool = False) -> None:
        """No view is async, so a request does all its work in one visit to its thread.

        In a mixed chain that thread waits for the event loop, even after the loop has stopped.
        """
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: Any) -> Any:
        return await sync_to_async(self.get_response)(request)

    async def run_get_response(self, request: Any) -> Any:
        """Hundreds of threads would fight for the interpreter, and time out at the pool.

        A page that is slow goes on, but gives up its place.
        """
        if request.method != "GET":
            return await super().run_get_response(request)
        await self._places.acquire()
        loop, has_place = asyncio.get_running_loop(), True

        def give_way() -> None:
            nonlocal has_place
            if has_place:
                has_place = False
                self._places.release()

        timer = loop.call_later(_LONGEST_TURN_SECONDS, give_way)
        try:
            return await super().run_get_response(request)
        finally:
            timer.cancel()
            give_way()

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        try:
            request, refusal = super().create_request(scope, body_file)
        except (SuspiciousOperation, LookupError, ValueError):
            return None, HttpResponseBadRequest("The request is malformed.\n", "text/plain")
        if request:
            # A chunked body states no length, and the limit on sizes needs one.
            request.META["CONTENT_LENGTH"] = str(body_file.seek(0, 2))
            body_file.seek(0)
            # Django would decode with any codec that the sender names, and some yield broken text.
            if request.encoding:
                request.encoding = "utf-8"
        return request, refusal
