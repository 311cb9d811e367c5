"""Simulated people, on the real routes and sockets."""

import asyncio
import re
import time
from contextlib import asynccontextmanager, suppress
from random import Random

import aiohttp

from tests.load.moves import choose

_TABLE = re.compile(r'data-ply="(\d+)" data-status="(\w+)" data-version="(\d+)"([^>]*)>')
_CSRF = "c" * 32
LOST = (aiohttp.ClientError, TimeoutError)


class Client:
    def __init__(self, url, session_key=""):
        self.url = url
        cookies = f"csrftoken={_CSRF}; sessionid={session_key}"
        self.http = aiohttp.ClientSession(
            headers={"Cookie": cookies, "X-CSRFToken": _CSRF, "Origin": url},
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(30),
        )

    async def post(self, path, **fields):
        async with self.http.post(self.url + path, data=fields, allow_redirects=False) as answer:
            await answer.read()
            return answer

    async def redirect(self, path):
        async with self.http.get(self.url + path, allow_redirects=False) as answer:
            return answer.headers.get("Location", "")

    async def sit(self, path, **fields):
        """Returns None if the server is not answering."""
        with suppress(*LOST):
            if (answer := await self.post(path, **fields)).status == 302:
                return Tab(self, answer.headers["Location"])
            assert answer.status == 503, f"{path} was answered with {answer.status}"
        return None


class Tab:
    """A table that stays connected, as the page does."""

    def __init__(self, client, path, language="en"):
        self.client, self.path, self.code = client, path, path.split("/")[2]
        self.html, self.ply, self.status, self.version, self.is_own_turn = "", -1, "", -1, False
        self.refusal = None
        self.socket, self.arrivals, self._changed = None, {}, asyncio.Event()
        self._listening = asyncio.create_task(
            self._listen(f"{client.url}/ws{path}?lang={language}")
        )

    async def _listen(self, url):
        while True:
            with suppress(*LOST):
                async with self.client.http.ws_connect(url, compress=15) as self.socket:
                    async for message in self.socket:
                        if message.type == aiohttp.WSMsgType.TEXT:
                            self._show(message.data)
            await asyncio.sleep(0.5)

    def _show(self, html):
        if refusal := re.search(r'data-refusal="(\w+)"', html[:300]):
            self.refusal = refusal[1]
            self._changed.set()
        if (table := _TABLE.search(html, 0, 300)) and int(table[3]) > self.version:
            self.html, self.is_own_turn = html, "data-own-turn" in table[4]
            self.ply, self.status, self.version = int(table[1]), table[2], int(table[3])
            self.arrivals[self.ply] = time.perf_counter()
            self._changed.set()

    async def until(self, condition):
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def act(self, action, ply):
        """The answer's status, or None if none came."""
        with suppress(*LOST):
            return (await self.client.post(f"{self.path}act/", action=action, ply=ply)).status
        return None

    async def send(self, action, ply):
        """As the page does. Returns the refusal's code, if there is one."""
        self.refusal = None
        await self.socket.send_json({"action": action, "ply": ply})
        await self.until(lambda: self.ply > ply or self.refusal)
        return self.refusal

    async def close(self):
        self._listening.cancel()
        with suppress(asyncio.CancelledError):
            await self._listening


async def start_match(clients, game, **fields):
    """Against the computer, if there is only one client."""
    tabs = []
    for client in clients:
        path = f"/m/{tabs[0].code}/join/" if tabs else f"/play/{game}/"
        while not (tab := await client.sit(path, **fields)):
            await asyncio.sleep(0.5)
        tabs.append(tab)
    for tab in tabs:
        await tab.until(lambda tab=tab: tab.status not in ("", "waiting"))
    return tabs


class Duel:
    """Two people who play match after match. With one client, against the computer."""

    def __init__(self, clients, game, seed, **fields):
        self.clients, self.game, self.fields, self.rng = clients, game, fields, Random(seed)
        self.tabs = []

    async def sit_down(self):
        await self.leave()
        self.tabs = await start_match(self.clients, self.game, **self.fields)

    async def leave(self):
        for tab in self.tabs:
            await tab.close()

    @property
    def is_over(self):
        return self.tabs[0].status == "over"

    async def move(self, by_post=False):
        """Returns the seconds from sending it to the opponent's frame."""
        if self.is_over:
            await self.sit_down()
        mover = next(tab for tab in self.tabs if tab.is_own_turn)
        opponent = next((tab for tab in self.tabs if tab is not mover), mover)
        action, ply, sent = choose(mover.html, self.rng), mover.ply, time.perf_counter()
        async with asyncio.timeout(120):
            answer = await (mover.act if by_post else mover.send)(action, ply)
            assert answer == (204 if by_post else None), f"“{action}” was answered with {answer}"
            for tab in self.tabs:
                await tab.until(lambda tab=tab: tab.ply > ply)
            await mover.until(lambda: self.is_over or any(tab.is_own_turn for tab in self.tabs))
        return min(at for shown, at in opponent.arrivals.items() if shown > ply) - sent


@asynccontextmanager
async def connected(urls, session_keys):
    clients = [Client(urls[n % len(urls)], key) for n, key in enumerate(session_keys)]
    try:
        yield clients
    finally:
        for client in clients:
            await client.http.close()
