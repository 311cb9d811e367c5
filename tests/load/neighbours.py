"""The benchmark's trial of one visitor's wait during other people's slow work."""

import asyncio
import time
from uuid import uuid4

from tests.load.players import Client, connected
from tests.load.sites import stock
from tests.load.trials import duels
from tests.support.environment import PASSWORD


async def _slowest_lobby(visitor, requests):
    work, slowest = asyncio.gather(*requests), 0
    while not work.done():
        began = time.monotonic()
        await visitor.redirect("/")
        slowest = max(slowest, time.monotonic() - began)
        await asyncio.sleep(0.1)
    await work
    return f"the slowest lobby took {slowest:.2f} s"


async def _download(client):
    async with client.http.get(f"{client.url}/history/export/", timeout=300) as answer:
        assert answer.status == 200
        await answer.read()


async def _sign_up(url):
    client = Client(url)
    fields = {"username": uuid4().hex, "password1": PASSWORD, "password2": PASSWORD}
    assert (await client.post("/accounts/signup/", **fields)).status == 302
    await client.http.close()


async def neighbours(site, scale):
    site.environment["DJANGO_SETTINGS_MODULE"] = "gameportal.settings"
    site.serve()
    site.work()
    site.wait_for_computer()
    keys = stock(site, "signed_in(2)")
    stock(site, f"finished_games({keys[1]!r}, 1000)")
    async with connected([site.url], keys) as (visitor, other):
        await visitor.redirect("/")
        downloads = [_download(other) for _ in range(6)]
        yield f"six zips of 1,000 matches: {await _slowest_lobby(visitor, downloads)}"
        text = "(;GM[Blokus Duo]AB[g13]" + ";AE[g13]AB[g13]" * 33_000 + ")"
        imports = [other.post("/import/", text=text) for _ in range(4)]
        yield f"four imports of 500 KB: {await _slowest_lobby(visitor, imports)}"
        sign_ups = [_sign_up(site.url) for _ in range(30)]
        yield f"thirty sign-ups: {await _slowest_lobby(visitor, sign_ups)}"
        async with duels(site, 1, ["blokus"], 1, opponent="computer", level=1) as (duel,):
            for _ in range(30):
                await other.post("/play/blokus/", opponent="computer", level=8, seat=1)
            waits = []
            for _ in range(5):
                began = time.monotonic()
                await duel.move()
                waits.append(time.monotonic() - began)
        yield f"beside thirty games against level 8, level 1 answered within {max(waits):.2f} s"
