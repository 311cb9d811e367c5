"""`make chaos`: breaks things while matches are played, then checks that nothing was lost."""

import argparse
import asyncio
import re
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import cycle
from random import Random

import aiohttp

from tests.load.faults import Faults
from tests.load.moves import choose
from tests.load.players import LOST, Duel, Tab, connected
from tests.load.sites import SETUPS, migrated, stock
from tests.support.environment import ROOT
from tests.support.mail import smtp_server

CATCH_UP_SECONDS = 10
_TO_FINISH_SECONDS = 300
_CAUSE = re.compile(r"^[\w.]+(?:Error|Timeout|Exception)\b.*", re.MULTILINE)
_RULES_ENDINGS = {"squares", "barriers", "deck", "stalled"}


async def by_post(tab, action, ply, copies):
    return await asyncio.gather(*(tab.act(action, ply) for _ in range(copies)))


async def by_socket(tab, action, ply, copies):
    """The frame that shows the move is its acknowledgement."""
    with suppress(*LOST, ConnectionError):
        for _ in range(copies):
            await tab.socket.send_json({"action": action, "ply": ply})
        await asyncio.wait_for(tab.until(lambda: tab.ply > ply), 3)
        return [204]
    return [None]


WAYS_TO_MOVE = [by_socket, by_post]


class Event(Duel):
    """Tournament after tournament. To sit down is to go to the next round's boards."""

    url = None

    async def sit_down(self):
        await self.leave()
        while not (seats := await self._next_seats()):
            await asyncio.sleep(0.5)
        self.tabs = [Tab(*seat) for seat in seats]
        for tab in self.tabs:
            await tab.until(lambda tab=tab: tab.status)

    async def _next_seats(self):
        with suppress(*LOST):
            if not self.url:
                made = await self.clients[0].post(
                    "/t/new/", name="Chaos", game=self.game, **self.fields
                )
                self.url = made.headers.get("Location")
                return None
            for client in self.clients:
                if (status := (await client.post(f"{self.url}join/")).status) != 302:
                    self.url = None if status == 409 else self.url
                    return None
            await self.clients[0].post(f"{self.url}next/")
            seats = [(c, await c.redirect(f"{self.url}play/")) for c in self.clients]
            return seats if all("/seat/" in path for _, path in seats) else None
        return None

    @property
    def is_over(self):
        return all(tab.status == "over" for tab in self.tabs)


class Chaos:
    def __init__(self, site, duels, seed, inbox):
        self.site, self.duels, self.rng = site, duels, Random(seed)
        self.may_move, self.is_ending = asyncio.Event(), False
        # Each (match, ply, action) that was answered with 204, or by its frame.
        self.acknowledged, self.statuses, self.slowest = [], Counter(), 0.0
        self.faults = Faults(site, self.rng, inbox, lambda: self.tabs)

    @property
    def tabs(self):
        return [tab for duel in self.duels for tab in duel.tabs if tab.status != "over"]

    async def _play(self, duel, send):
        while not (duel.is_over and self.is_ending):
            await asyncio.sleep(duel.rng.random() * (0.05 if self.is_ending else 1))
            await self.may_move.wait()
            if all(tab.status == "over" for tab in duel.tabs) and not self.is_ending:
                await duel.sit_down()
            for tab in (tab for tab in duel.tabs if tab.is_own_turn):
                # The same at each try, as a person's would be.
                action, ply = choose(tab.html, Random(f"{tab.code} {tab.ply}")), tab.ply
                sent = await send(tab, action, ply, self.faults.copies)
                self.statuses.update(sent)
                self.acknowledged += [(tab.code, ply, action)] * sent.count(204)

    async def _play_by_api(self, tokens):
        """Two bots, who keep no socket and so are not among the tabs."""
        async with aiohttp.ClientSession(self.site.url, timeout=aiohttp.ClientTimeout(30)) as http:

            async def ask(seat, path, **fields):
                headers = {"Authorization": f"Bearer {tokens[seat]}"}
                method = "POST" if fields else "GET"
                with suppress(*LOST):
                    options = {"json": fields or None, "headers": headers}
                    async with http.request(method, f"/api/matches/{path}", **options) as answer:
                        return await answer.json() if answer.ok else None
                return None

            match = None
            while not (self.is_ending and (not match or match["status"] == "over")):
                await asyncio.sleep(0.05 if self.is_ending else 0.2)
                await self.may_move.wait()
                if not match or match["status"] == "over":
                    match = await ask(0, "", game="blokus", clock="300+2")
                elif match["status"] == "waiting":
                    match = await ask(1, f"{match['id']}/join/", name="") or match
                elif (seat := match["to_move"]) != match["seat"] or not match["legal"]:
                    match = await ask(seat, f"{match['id']}/") or match
                else:
                    action, ply = match["legal"][-1], match["ply"]
                    if await ask(seat, f"{match['id']}/act/", action=action, ply=ply):
                        self.acknowledged.append((match["id"], ply, action))
                        self.statuses["API"] += 1
                    match["legal"] = []

    async def _catch_up(self, fault):
        """Nobody moves meanwhile, so a later frame cannot make up for a lost one."""
        self.may_move.clear()
        began = time.monotonic()
        stored = dict(self.site.query("SELECT code, version FROM gameportal_match"))
        while any(t.version < stored.get(t.code, 0) or t.socket.closed for t in self.tabs):
            assert time.monotonic() < began + CATCH_UP_SECONDS, f"A tab is behind after: {fault}"
            await asyncio.sleep(0.05)
        self.slowest = max(self.slowest, time.monotonic() - began)
        self.may_move.set()

    async def run(self, faults, tokens):
        self.may_move.set()
        order = self.rng.sample((list(self.faults.kinds) * faults)[:faults], faults)
        async with asyncio.TaskGroup() as group:
            playing = [
                group.create_task(self._play(*pair))
                for pair in zip(self.duels, cycle(WAYS_TO_MOVE))
            ]
            playing.append(group.create_task(self._play_by_api(tokens)))
            for fault in order:
                await asyncio.sleep(0.2 + 0.6 * self.rng.random())
                await self.faults.kinds[fault]()
                await self._catch_up(fault)
            self.is_ending = True
            _, stuck = await asyncio.wait(playing, timeout=_TO_FINISH_SECONDS)
            assert not stuck, f"{len(stuck)} matches are stuck"
        return Counter(order)


def problems(acknowledged, matches):
    for (code, ply), times in Counter(move[:2] for move in acknowledged).items():
        if times > 1:
            yield f"{code}: move {ply + 1} was acknowledged {times} times"
    for code, ply, action in acknowledged:
        if matches[code]["actions"][ply : ply + 1] != [action]:
            yield f"{code}: move {ply + 1} was lost"
    for code, match in matches.items():
        if not match["replays"] or match["rows"] != match["ply"]:
            yield f"{code}: its moves do not replay to its snapshot"
        if match["ending"] and match["ending"] not in _RULES_ENDINGS:
            yield f"{code}: it ended with “{match['ending']}”"


_UNSOUND_ROUNDS = """
    SELECT id FROM tournaments_tournament t WHERE stage = 'playing' OR 2 * round != (
        SELECT count(*) FROM tournaments_pairing WHERE tournament_id = t.id AND result != '')
"""


async def _drain_jobs(site):
    """Those that wait out a lease or a delay are made due."""
    owed = "name IN ('mail.send', 'tournaments.advance')"
    for _ in range(20):
        if not site.query(f"SELECT id FROM jobs_job WHERE {owed}"):
            return
        site.query(f"UPDATE jobs_job SET due_at = '2000-01-01 00:00:00' WHERE {owed}")
        await asyncio.sleep(2)
    raise AssertionError("Jobs are stuck")


@contextmanager
def _keeping_logs(site, name):
    """A failed run's would otherwise go with its site."""
    try:
        yield
    except Exception as error:
        kept = ROOT / ".cache" / f"chaos-{name}.log"
        kept.write_text(site.logs)
        error.add_note(f"The logs are in {kept}")
        raise


async def run(setup, faults, seed, computer_games=("blokus", "cardbattle")):
    """Raises AssertionError if a promise is broken. Otherwise returns a summary."""
    with (
        smtp_server() as inbox,
        migrated(setup, EMAIL_URL=f"smtp://127.0.0.1:{inbox.port}") as site,
        _keeping_logs(site, f"{setup}-{seed}"),
    ):
        # A log on the full disk would lose lines, and Python could add a traceback about that.
        site.pipes_logs = True
        site.work()
        urls = [site.serve().url for _ in range(2 if site.services else 1)]
        tokens = stock(site, "bot_tokens(2)")
        site.wait_for_computer()
        async with connected(urls, stock(site, "signed_in(18)")) as clients:
            duels = [
                Duel(clients[2 * n :][:2], game, f"{seed} {n}", clock="300+2")
                for n, game in enumerate(["blokus", "cardbattle"] * 3)
            ]
            duels += [Event(clients[14:], "blokus", seed, clock="300+2", rounds=3)]
            duels += [
                Duel([client], game, seed, opponent="computer", level=3)
                for client, game in zip(clients[12:], computer_games, strict=False)
            ]
            for duel in duels:
                await duel.sit_down()
            chaos = Chaos(site, duels, seed, inbox)
            done = await chaos.run(faults, tokens)
            for duel in duels:
                await duel.leave()
        await _drain_jobs(site)
        assert chaos.faults.promised <= {mail["To"] for mail in inbox}, "A mail was lost"
        assert not site.query(_UNSOUND_ROUNDS), "A round is stuck, or was paired in part"
        ((rounds,),) = site.query("SELECT sum(round) FROM tournaments_tournament")
        matches = stock(site, "audit()")
        assert not (found := list(problems(chaos.acknowledged, matches))), found
        logs = site.logs
        summary = (
            f"{setup}: {faults} faults {dict(done)}\n"
            f"{len(chaos.acknowledged)} acknowledged moves in {len(matches)} matches: none lost or "
            f"doubled, all replay, none stuck. Answers: {dict(chaos.statuses)}\n"
            f"{rounds} tournament rounds ended, and {len(chaos.faults.promised)} mails arrived.\n"
            f"The slowest tab caught up {chaos.slowest:.1f} s after recovery."
        )
        errors = re.findall("Internal Server Error.*", logs)
        assert set(chaos.statuses) <= {204, 409, 503, None, "API"}, (summary, errors)
        assert chaos.statuses["API"]
        assert "Traceback" not in logs, (summary, set(_CAUSE.findall(logs)))
        return summary


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--setup", choices=SETUPS, default="hosted")
    options = parser.parse_args()
    print(asyncio.run(run(options.setup, options.faults, options.seed)))
