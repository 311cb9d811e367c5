"""A visitor to a real server, over HTTP and WebSockets."""

import re
import ssl
from contextlib import ExitStack
from uuid import uuid4

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.environment import PASSWORD

# Making one takes longer than most tests.
_NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Visitor(ExitStack):
    def __init__(self, url, tls=_NO_AUTHORITIES):
        super().__init__()
        self.url, self._tls = url, tls
        self.http = self.enter_context(httpx.Client(trust_env=False, timeout=30, verify=tls))
        self.get("/")

    def get(self, path, **options):
        return self.http.get(self.url + path, **options)

    def post(self, path, **fields):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": self.url}
        return self.http.post(self.url + path, data=fields, headers=headers)

    def sign_up(self):
        self.name = f"p{uuid4().hex[:8]}"
        fields = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post("/accounts/signup/", **fields).status_code == 302
        return self

    def create(self, game="blokus", **fields):
        return self.post(f"/play/{game}/", **fields).headers["Location"]

    def join(self, seat):
        return self.post(f"{match_of(seat)}join/").headers["Location"]

    def act(self, seat, action, ply):
        answer = self.post(f"{seat}act/", action=action, ply=ply)
        assert answer.status_code == 204, answer.text

    def socket(self, path, origin=""):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        connection = connect(
            f"ws{self.url.removeprefix('http')}/ws{path}",
            origin=self.url if origin == "" else origin,
            additional_headers={"Cookie": cookies},
            proxy=None,
            ssl=self._tls if self.url.startswith("https") else None,
            max_queue=None,
            close_timeout=0.2,
        )
        return self.enter_context(connection)


def match_of(seat):
    return seat.partition("seat/")[0]


def code_of(seat):
    return seat.split("/")[2]


def frame_with(socket, pattern, seconds=30):
    """The next frame that has the pattern."""
    while not re.search(pattern, frame := socket.recv(seconds)):
        pass
    return frame


def close_code(socket):
    """Waits for the server to close the socket."""
    try:
        while True:
            socket.recv(30)
    except ConnectionClosed:
        return socket.close_code
