"""The trial in which bots wait at the API while someone loads pages."""

import asyncio
import time
from statistics import median

import aiohttp

from tests.load.players import connected
from tests.load.sites import stock
from tests.load.trials import cpu_seconds

_PAGES = "/", "/leaderboard/", "/matches/"
# As long as a wait lasts, so that a spell sees every bot renew once.
_SPELL_SECONDS = 30
_IDLE_SECONDS = 10


async def bots(site, scale):
    """Pages are timed alone both before and after, so that a machine's drift cancels out."""
    web, count = site.serve(), round(500 * scale)
    tokens = site.shell(
        "from gameportal.api import bots, tokens\n"
        f"result = [tokens.issue(bots.create(f'b{{n}}x', None)) for n in range({count})]"
    )
    alone, crowded = ({path: [] for path in _PAGES} for _ in range(2))
    async with (
        connected([site.url], stock(site, "signed_in(1)")) as (reader,),
        aiohttp.ClientSession(site.url, connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        await _browse(reader, alone, _SPELL_SECONDS / 3)
        waits = []
        for token in tokens:
            waits.append(asyncio.create_task(_wait(http, token)))
            await asyncio.sleep(_SPELL_SECONDS / count)
        await _browse(reader, crowded, _SPELL_SECONDS)
        before = cpu_seconds(web)
        await asyncio.sleep(_IDLE_SECONDS)
        busy, threads = (cpu_seconds(web) - before) / _IDLE_SECONDS, web.stats.num_threads()
        assert not any(wait.done() for wait in waits)
        assert _online(site) == count
        for wait in waits:
            wait.cancel()
        while _online(site):
            await asyncio.sleep(0.5)
        await _browse(reader, alone, _SPELL_SECONDS / 3)
    for path in _PAGES:
        few, many = median(alone[path]), median(crowded[path])
        yield f"{path}: {few:.1f} ms, and {many:.1f} ms with {count} waiting, {many / few:.2f} ×"
    yield f"the bots alone keep the web process {busy:.0%} busy, on {threads} threads"


def _online(site):
    sql = "SELECT count(*) FROM accounts_player WHERE is_bot AND online_until > '8000-01-01'"
    return site.query(sql)[0][0]


async def _wait(http, token):
    query = {}
    while True:
        headers = {"Authorization": f"Bearer {token}"}
        async with http.get("/api/me/", params=query, headers=headers) as answer:
            query = {"after": (await answer.json())["version"]}


async def _browse(client, milliseconds, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for path in _PAGES:
            began = time.perf_counter()
            async with client.http.get(client.url + path) as answer:
                await answer.read()
            assert answer.status == 200, path
            milliseconds[path].append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.1)
