"""The site's API, asked again for as long as the site is away."""

import json
import re
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

# Longer than the site lets a request wait.
_TIMEOUT_SECONDS = 45
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 4
_PASSING = ("too_fast", "too_many_waits")


class SiteError(Exception):
    """Trying again cannot help."""


class RefusedError(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


class _StayHere(HTTPRedirectHandler):
    """A redirect would take the token along."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


class Site:
    def __init__(self, url: str, token: str, report: Callable[[str], None]) -> None:
        if not re.fullmatch(r"https?://[!-~]+", url):
            raise SiteError(f"“{url}” is not an address that begins with http:// or https://.")
        if not re.fullmatch(r"[!-~]+", token):
            raise SiteError("Set GAMEPORTAL_TOKEN to the bot's token.")
        self.url, self._report, self._is_away = url.rstrip("/"), report, False
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._opener = build_opener(_StayHere)

    def get(self, path: str) -> Any:
        return self._call(path, None)

    def post(self, path: str, **fields: Any) -> Any:
        return self._call(path, json.dumps(fields).encode())

    def _call(self, path: str, body: bytes | None) -> Any:
        pause = _FIRST_PAUSE
        while True:
            try:
                answer = self._call_once(Request(f"{self.url}/api/{path}", body, self._headers))
            except (OSError, HTTPException) as error:
                if not self._is_away:
                    self._is_away = True
                    self._report(f"{self.url} does not answer ({error}). Trying until it does.")
                time.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
                continue
            if self._is_away:
                self._is_away = False
                self._report("The site answers again.")
            return answer

    def _call_once(self, request: Request) -> Any:
        try:
            with self._opener.open(request, timeout=_TIMEOUT_SECONDS) as answer:
                return json.load(answer)
        except HTTPError as error:
            code = error.headers.get("X-Refusal")
            if error.code >= 500 or code in _PASSING or (error.code == 429 and not code):
                raise
            if error.code == 401:
                raise SiteError("The site refuses the token: it is wrong, or revoked.") from None
            if code:
                raise RefusedError(error.code, code, json.load(error)["message"]) from None
            cause = error.headers.get("Location") or error.reason
            raise SiteError(f"{request.full_url} answers {error.code}: {cause}") from None
        except ValueError:
            raise SiteError(f"{self.url} is not the address of a Game Portal.") from None
