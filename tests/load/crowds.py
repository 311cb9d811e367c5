"""The benchmark's trials of many sockets, many processes and large tournaments."""

import asyncio
import socket
import struct
import time
from statistics import mean

from tests.load.players import Tab, connected
from tests.load.sites import stock
from tests.load.trials import GAMES, counted, cpu_seconds, duels


def _bytes_received(tab):
    """Linux's own count for the connection, so headers and other fragments are in it."""
    info = tab.socket.get_extra_info("socket").getsockopt(socket.SOL_TCP, socket.TCP_INFO, 136)
    return struct.unpack_from("Q", info, 128)[0]


async def wire(site, scale):
    site.serve()
    for game in GAMES:
        sizes = []
        async with duels(site, 5, [game]) as made:
            for duel in made:
                before = sum(map(_bytes_received, duel.tabs))
                while not duel.is_over:
                    await duel.move()
                sizes.append((sum(map(_bytes_received, duel.tabs)) - before) / 2 / duel.tabs[0].ply)
        yield f"{game}: {mean(sizes):.0f} bytes to a player for a move, over five whole games"


async def reconnect(site, scale):
    site.serve()
    async with duels(site, 1) as (duel,), connected([site.url], [""] * 1000) as crowd:
        await duel.move()
        tabs, delays = [Tab(client, f"/m/{duel.tabs[0].code}/") for client in crowd], []
        began = time.monotonic()
        while not (delays and all(tab.ply > 0 for tab in tabs)) and not duel.is_over:
            delays.append(await duel.move())
            await asyncio.sleep(0.3)
        took = time.monotonic() - began
        for tab in tabs:
            await tab.close()
    down = site.logs.count("The site was down")
    yield f"1,000 spectators came in {took:.1f} s. The slowest of {len(delays)} moves meanwhile "
    yield f"took {max(delays):.2f} s, and the log told of {down} outages"


async def idle(site, scale):
    counts = counted(site)
    for tables in (5, 1000):
        async with duels(site, tables // 2 + 1):
            await asyncio.sleep(4)
            before, spent = await counts(), cpu_seconds(site.webs[0])
            await asyncio.sleep(10)
            rows, spent = (await counts())[2] - before[2], cpu_seconds(site.webs[0]) - spent
        yield f"{tables} idle tables: {rows / 10:.1f} rows written a second, {spent / 10:.1%} busy"


async def processes(site, scale):
    for count in (1, 2) if site.services else (1,):
        site.serve()
        async with duels(site, 20) as made:
            began = time.monotonic()
            for _ in range(20):
                await asyncio.gather(*(duel.move() for duel in made))
            yield f"{count} web: {400 / (time.monotonic() - began):.0f} moves a second"


async def tournament(site, scale):
    """With the default limits. Each phone is at the tournament's page, and goes to its board."""
    del site.environment["GAMEPORTAL_LIMITS"]
    counts = counted(site)
    site.work()
    site.wait_for_computer()
    for size in (4, 200):
        keys = [*stock(site, "signed_in(1)"), *stock(site, f"guests({size})")]
        async with connected([site.url], keys) as (organiser, *people):
            made = await organiser.post("/t/new/", name="Bench", game="blokus", rounds=5)
            url = made.headers["Location"]
            for number, person in enumerate(people):
                assert (await person.post(f"{url}join/", name=f"P{number}")).status == 302
            pages = [await person.http.ws_connect(f"{site.url}/ws{url}") for person in people]
            projector = Tab(organiser, f"{url}projector/")
            await asyncio.sleep(3)
            began, spent = time.monotonic(), cpu_seconds(site.webs[0])
            assert (await organiser.post(f"{url}next/")).status == 302
            paired = time.monotonic() - began
            tabs = await asyncio.gather(*map(_go_to_board, people, pages))
            yield (
                f"{size} players: paired in {paired:.1f} s, and every table's page and socket "
                f"open after {time.monotonic() - began:.1f} s"
            )
            await asyncio.sleep(5)
            each = 1000 * (cpu_seconds(site.webs[0]) - spent) / size
            yield f"{size} players: {each:.0f} ms of the web process's CPU for each"
            before = await counts()
            for tab in [tab for tab in tabs if tab.is_own_turn][:2]:
                await tab.send("e10", 0)
            queries = (await counts())[0] - before[0]
            yield f"{size} players: {queries / 2:.1f} queries a move, with the upkeep's"
            for tab in (*tabs, projector):
                await tab.close()


async def _go_to_board(person, page):
    while "/seat/" not in (frame := await page.receive_str()) or "data-go" not in frame:
        pass
    await page.close()
    path = frame.partition('data-go="')[2].partition('"')[0]
    async with person.http.get(person.url + path) as answer:
        assert answer.status == 200, answer.status
        await answer.read()
    tab = Tab(person, path)
    await tab.until(lambda: tab.ply == 0)
    return tab


TRIALS = {trial.__name__: trial for trial in (wire, reconnect, idle, processes, tournament)}
