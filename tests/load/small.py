"""The benchmark's trials of a small server: its memory, its one lock, and its one engine."""

import asyncio
import time
from contextlib import suppress

import psutil

from tests.load.moves import choose
from tests.load.players import connected
from tests.load.sites import stock
from tests.load.trials import duels

MOST_MEGABYTES = 1000


async def _play(duel, seconds_between):
    while True:
        await duel.move()
        await asyncio.sleep(seconds_between * 2 * duel.rng.random())


async def small(site, scale):
    """`gameportal run` with nothing compiled yet. A page that two processes share counts twice."""
    site.environment["NUMBA_CACHE_DIR"] = str(site.home / "engine-cache")
    web, peak = site.serve(command="run"), 0

    async def measure():
        nonlocal peak
        while True:
            with suppress(psutil.NoSuchProcess):
                peak = max(
                    peak, sum(p.memory_info().rss for p in (web.stats, *web.stats.children()))
                )
            await asyncio.sleep(0.1)

    async with (
        duels(site, 30) as people,
        duels(site, 1, ["blokus"], 1, opponent="computer", level=9) as (master,),
    ):
        playing = [asyncio.create_task(_play(duel, 5)) for duel in people]
        measuring = asyncio.create_task(measure())
        await asyncio.to_thread(site.wait_for_computer)
        for _ in range(12):
            await master.move()
        playing.append(measuring)
        assert not any(task.done() for task in playing)
        for task in playing:
            task.cancel()
    yield f"30 games, the first compile and level 9: at most {peak / 1e6:.0f} MB"
    assert peak / 1e6 < MOST_MEGABYTES


async def _slowest_move(duel, work):
    work, slowest, began = asyncio.ensure_future(work), 0, time.monotonic()
    while not work.done():
        slowest = max(slowest, await duel.move())
        await asyncio.sleep(0.05)
    await work
    return f"{time.monotonic() - began:.1f} s, and the slowest move {slowest:.2f} s"


async def locks(site, scale):
    site.serve()
    leaver, organiser = stock(site, "signed_in(2)")
    stock(site, f"finished_games({leaver!r}, {round(5000 * scale)}, imported=True)")
    event = stock(site, f"crowded_tournament({organiser!r}, 256)")
    async with duels(site, 1) as (duel,), connected([site.url], [organiser]) as (client,):
        await client.redirect("/")
        yield f"pairing 256: {await _slowest_move(duel, client.post(f'{event}next/'))}"
        deletion = asyncio.to_thread(stock, site, f"delete_account({leaver!r})")
        yield f"deleting {round(5000 * scale)} imports: {await _slowest_move(duel, deletion)}"
        demo = asyncio.to_thread(site.manage, "demo", "--matches", 2, "--seed", 1)
        yield f"demo: {await _slowest_move(duel, demo)}"
        for batch in range(10):
            names = (f"{batch}.{number}" for number in range(100))
            text = "".join(f"(;GM[Blokus Duo]PB[{name}];B[e10];W[j5])" for name in names)
            began = time.monotonic()
            assert (await client.post("/import/", text=text)).status == 302
            if batch in (0, 9):
                yield f"batch {batch + 1} of 100 undated games: {time.monotonic() - began:.1f} s"


async def takeback(site, scale):
    site.serve()
    site.work()
    site.wait_for_computer()
    async with duels(site, 1, ["blokus"], 1, opponent="computer", level=9) as (duel,):
        waits, (tab,) = [], duel.tabs
        await duel.move()
        for _ in range(5):
            ply = tab.ply
            await tab.send(choose(tab.html, duel.rng), ply)
            await asyncio.sleep(0.5)
            await tab.client.post(f"{tab.path}takeback/offer/")
            await tab.until(lambda ply=ply: tab.ply == ply)
            began = time.monotonic()
            await duel.move()
            waits.append(time.monotonic() - began)
    yield f"level 9 answered within {max(waits):.1f} s of the move after a takeback"


TRIALS = {trial.__name__: trial for trial in (small, locks, takeback)}
