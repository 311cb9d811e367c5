"""The benchmark's trials. Each gets a migrated site and yields lines of figures."""

import asyncio
import re
import signal
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from statistics import median, quantiles

import psutil

from tests.load.players import Client, Duel, Tab, connected, start_match
from tests.load.sites import migrated, stock
from tests.support.processes import free_port

GAMES = "blokus", "cardbattle"
CLOCK = "3600+5"
CROWDS = 150, 250, 400, 600


@asynccontextmanager
async def duels(site, count, games=GAMES, people=2, **fields):
    """Rated matches on the clock, between signed-in people: the dearest kind."""
    keys = stock(site, f"signed_in({people * count})")
    async with connected([web.url for web in site.webs], keys) as clients:
        made = [
            Duel(clients[people * n :][:people], games[n % len(games)], n, clock=CLOCK, **fields)
            for n in range(count)
        ]
        for start in range(0, count, 4):
            await asyncio.gather(*(duel.sit_down() for duel in made[start : start + 4]))
        yield made
        for duel in made:
            await duel.leave()


def cpu_seconds(*processes):
    total = 0
    for process in (p for top in processes for p in (top.stats, *top.stats.children())):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


async def _repeat(step, times):
    for _ in range(times):
        await step()


async def _relay_pair(url, number):
    client = Client(url)
    sockets = [await client.http.ws_connect(f"{url}/ws/m/m{number}/") for _ in range(2)]

    async def move():
        await client.post(f"/m/m{number}/act/", action="e8,d9,e9,f9,e10", ply=0)
        for socket in sockets:
            await socket.receive_str()

    return client, move


async def cpu(site, scale):
    """The relay and each game take turns, so that a noisy moment hits them alike."""
    web, port, pairs, rounds = site.serve(), free_port(), 10, max(1, round(5 * scale))
    daphne = [sys.executable, "-m", "daphne", "-v0", "-b", "127.0.0.1", "-p", str(port)]
    # Its sockets are not read between their turns, so they would answer no ping.
    daphne += ["--ping-interval", "3600"]
    relay = site.launch("relay", [*daphne, "tests.load.relay:application"], port)
    relayed = [await _relay_pair(f"http://127.0.0.1:{port}", n) for n in range(pairs)]
    async with duels(site, 2 * pairs) as made:
        loads = {"relay": (relay, [move for _, move in relayed])}
        loads |= {game: (web, [d.move for d in made if d.game == game]) for game in GAMES}
        posted = [partial(d.move, by_post=True) for d in made if d.game == "blokus"]
        loads["blokus by POST"] = web, posted
        spent = {name: [0, 0] for name in loads}
        for is_warm in [False] + [True] * rounds:
            for name, (server, moves) in loads.items():
                for duel in (duel for duel in made if name.startswith(duel.game)):
                    await duel.sit_down()
                await asyncio.sleep(0.5)
                before = cpu_seconds(server), cpu_seconds(*site.services.values())
                await asyncio.gather(*(_repeat(move, 20) for move in moves))
                spent[name][0] += is_warm * (cpu_seconds(server) - before[0])
                spent[name][1] += is_warm * (cpu_seconds(*site.services.values()) - before[1])
    for client, _ in relayed:
        await client.http.close()
    for name, seconds in spent.items():
        own, services = (1000 * part / (rounds * pairs * 20) for part in seconds)
        line = (
            f"{name}: {own:.2f} ms of CPU a move, {seconds[0] / spent['relay'][0]:.1f} × the relay"
        )
        if services:
            line += f"; with PostgreSQL and Redis {own + services:.2f} ms, "
            line += f"{sum(seconds) / sum(spent['relay']):.1f} ×"
        yield line


async def _paced(made, seconds, every):
    delays, end = [], time.monotonic() + seconds

    async def play(duel):
        due = time.monotonic() + duel.rng.random() * every
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            delays.append(1000 * await duel.move())
            due = max(due + every, time.monotonic())

    await asyncio.gather(*map(play, made))
    return delays


def _spread(delays):
    return f"median {median(delays):.0f} ms, p99 {_p99(delays):.0f} ms over {len(delays)} moves"


def _p99(delays):
    return quantiles(delays, n=100, method="inclusive")[98]


async def latency(site, scale):
    """Ever more matches that each move every 5 s, until the process falls a second behind."""
    web, seconds, made = site.serve(), 20 * scale, []
    site.work()
    site.wait_for_computer()
    async with AsyncExitStack() as stack:
        for count in CROWDS:
            made += await stack.enter_async_context(duels(site, count - len(made)))
            await _paced(made, 5, 5)
            before, began = cpu_seconds(web), time.monotonic()
            delays = await _paced(made, seconds, 5)
            busy = (cpu_seconds(web) - before) / (time.monotonic() - began)
            yield f"{count} matches: {_spread(delays)}, with the web process {busy:.0%} busy"
            if count == min(CROWDS):
                yield await _beside_the_computer(site, made, seconds, _p99(delays))
            if _p99(delays) > 1000:
                break


async def _beside_the_computer(site, made, seconds, p99):
    async with duels(site, 20, ["blokus"], 1, opponent="computer", level=8) as games:
        beside, asked, size = await asyncio.gather(
            *(_paced(m, seconds, 5) for m in (made, games)), _peak(site.worker, seconds)
        )
    return (
        f"beside 20 computer games: {_p99(beside) / p99:.1f} × the p99. "
        f"It answered all {len(asked)} moves, in at most {size} MB"
    )


def _megabytes(process):
    return round(process.stats.memory_info().rss / 1e6)


async def _peak(process, seconds):
    sizes = [await asyncio.sleep(0.2, _megabytes(process)) for _ in range(round(5 * seconds))]
    return max(sizes)


async def memory(site, scale):
    web, total = site.serve(), round(1000 * scale)
    async with duels(site, 10) as made:
        await asyncio.gather(*(_repeat(duel.move, 30) for duel in made))
        before = web.stats.memory_info().rss
        async with duels(site, 500):
            grown = web.stats.memory_info().rss - before
        yield f"{grown / 1000 / 1000:.0f} KB for each of 1,000 players' sockets and connections"

        async def short_match(duel):
            await duel.sit_down()
            await _repeat(duel.move, 2)
            await duel.clients[0].post(f"{duel.tabs[0].path}resign/")

        sizes = []
        for _ in range(5):
            await asyncio.gather(*(_repeat(lambda d=d: short_match(d), total // 50) for d in made))
            sizes.append(_megabytes(web))
    yield f"MB after each fifth of {total:,} finished matches: {sizes}"


def counted(site):
    """Serves the site, and gives a function for its queries, renders and rows written so far."""
    web = site.serve(program=[sys.executable, "-m", "tests.load.counting"])

    async def counts():
        web.popen.send_signal(signal.SIGUSR1)
        await asyncio.sleep(0.3)
        return [int(n) for n in re.findall(r"counted (.*)", web.log.read_text())[-1].split()]

    return counts


async def spectators(site, scale):
    counts = counted(site)
    for crowd in (0, 200):
        async with duels(site, 1) as (duel,), connected([site.url], [""] * crowd) as onlookers:
            path = f"/m/{duel.tabs[0].code}/"
            tabs = [Tab(client, path, ("en", "es")[n % 2]) for n, client in enumerate(onlookers)]
            for tab in tabs:
                await tab.until(lambda tab=tab: tab.ply == 0)
            before = await counts()
            for _ in range(12):
                await asyncio.gather(duel.move(), asyncio.sleep(0.25))
            for tab in tabs:
                await tab.until(lambda tab=tab: tab.ply == 12)
                await tab.close()
            queries, renders, _ = (
                (b - a) / 12 for a, b in zip(before, await counts(), strict=True)
            )
        yield f"{crowd} spectators: {queries:.1f} queries, {renders:.1f} renders a move"


PAGES = (
    *("/", "/history/", "/history/?game=blokus&result=won", "/matches/", "/matches/?opponent=p1"),
    *("/leaderboard/", "/players/p0/", "/admin/", "/admin/gameportal/match/"),
    *("/admin/gameportal/match/?q=p1", "/admin/gameportal/match/?ending=time"),
)


async def pages(site, scale):
    with migrated("hosted" if site.services else "embedded") as larger:
        sizes = round(10_000 * scale), round(100_000 * scale)
        keys = [stock(s, f"history({n})") for s, n in zip((site, larger), sizes, strict=True)]
        async with connected([site.serve().url, larger.serve().url], keys) as clients:
            yield f"with {sizes[0]:,} stored matches, then with {sizes[1]:,}"
            for path in PAGES:
                times = [[await _load(client, path) for client in clients] for _ in range(21)]
                few, many = map(median, zip(*times, strict=True))
                yield f"{path}: {few:.1f} ms, then {many:.1f} ms, {many / few:.2f} ×"


async def _load(client, path):
    began = time.perf_counter()
    async with client.http.get(client.url + path, allow_redirects=False) as answer:
        await answer.read()
    assert answer.status == 200, path
    return 1000 * (time.perf_counter() - began)


async def flags(site, scale):
    site.serve()
    site.work()
    async with connected([site.url], stock(site, "signed_in(2)")) as clients:
        for _ in range(20):
            tabs = await start_match(clients, "blokus", clock="10+0")
            for ply, (tab, action) in enumerate(zip(tabs, ("e10", "j5"), strict=True)):
                await tab.act(action, ply)
                await tab.close()
    await asyncio.sleep(13)
    late = site.shell(
        "ends = ((m.ended_at, Table.of(m).moves.last().made_at) for m in Match.objects.all())\n"
        "result = max((end - last).total_seconds() - 10 for end, last in ends)"
    )
    yield f"the latest of 20 flags with nobody connected fell {late:.2f} s after its time"


TRIALS = {trial.__name__: trial for trial in (cpu, latency, memory, spectators, pages, flags)}
