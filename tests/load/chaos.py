"""`make chaos`: breaks things while matches are played, then checks that nothing was lost."""

import argparse
import asyncio
import signal
import time
from collections import Counter
from random import Random

from tests.load.moves import choose
from tests.load.players import Duel, connected
from tests.load.sites import SETUPS, migrated, stock

CATCH_UP_SECONDS = 10
_TO_FINISH_SECONDS = 300
_RULES_ENDINGS = {"squares", "barriers", "deck", "stalled"}


class Chaos:
    def __init__(self, site, duels, seed):
        self.site, self.duels, self.rng = site, duels, Random(seed)
        self.may_move, self.is_ending, self.copies = asyncio.Event(), False, 1
        # Each (match, ply, action) that was answered with 204.
        self.acknowledged, self.statuses, self.slowest = [], Counter(), 0.0
        self.faults = {
            "kill daphne": lambda: self._crash(self.rng.choice(site.webs)),
            "kill the worker": lambda: self._crash(site.worker),
            "cut sockets": self._cut_sockets,
            "resend actions": self._resend,
        }
        if site.services:
            self.faults["kill Redis"] = lambda: self._crash(site.services["redis"])
            # Its immediate shutdown, which it must recover from as from a crash.
            postgres = site.services["postgres"]
            self.faults["crash PostgreSQL"] = lambda: self._crash(postgres, signal.SIGQUIT)

    @property
    def tabs(self):
        return [tab for duel in self.duels for tab in duel.tabs if tab.status != "over"]

    async def _crash(self, process, how=signal.SIGKILL):
        await asyncio.to_thread(process.stop, how)
        await asyncio.sleep(self.rng.random())
        await asyncio.to_thread(process.start)

    async def _cut_sockets(self):
        for tab in self.tabs:
            if tab.socket and self.rng.random() < 0.7:
                tab.socket._writer.transport.abort()

    async def _resend(self):
        self.copies = 3
        await asyncio.sleep(0.7)
        self.copies = 1

    async def _play(self, duel):
        while not (duel.is_over and self.is_ending):
            await asyncio.sleep(duel.rng.random() * (0.05 if self.is_ending else 0.4))
            await self.may_move.wait()
            if all(tab.status == "over" for tab in duel.tabs) and not self.is_ending:
                await duel.sit_down()
            for tab in (tab for tab in duel.tabs if tab.is_own_turn):
                action, ply = choose(tab.html, duel.rng), tab.ply
                sent = await asyncio.gather(*(tab.act(action, ply) for _ in range(self.copies)))
                self.statuses.update(sent)
                self.acknowledged += [(tab.code, ply, action)] * sent.count(204)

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

    async def run(self, faults):
        self.may_move.set()
        order = self.rng.sample((list(self.faults) * faults)[:faults], faults)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._play(duel)) for duel in self.duels]
            for fault in order:
                await asyncio.sleep(0.2 + 0.6 * self.rng.random())
                await self.faults[fault]()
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


async def run(setup, faults, seed, computer_games=("blokus", "cardbattle")):
    """Raises AssertionError if a promise is broken. Otherwise returns a summary."""
    with migrated(setup) as site:
        site.work()
        urls = [site.serve().url for _ in range(2 if site.services else 1)]
        site.wait_for_computer()
        async with connected(urls, stock(site, "signed_in(14)")) as clients:
            duels = [
                Duel(clients[2 * n :][:2], game, f"{seed} {n}", clock="300+2")
                for n, game in enumerate(["blokus", "cardbattle"] * 3)
            ]
            duels += [
                Duel([client], game, seed, opponent="computer", level=3)
                for client, game in zip(clients[12:], computer_games, strict=False)
            ]
            for duel in duels:
                await duel.sit_down()
            chaos = Chaos(site, duels, seed)
            done = await chaos.run(faults)
            for duel in duels:
                await duel.leave()
        matches = stock(site, "audit()")
        assert not (found := list(problems(chaos.acknowledged, matches))), found
        assert set(chaos.statuses) <= {204, 409, 503, None}, chaos.statuses
        assert "Traceback" not in site.logs, site.logs.partition("Traceback")[2][:3000]
    return (
        f"{setup}: {faults} faults {dict(done)}\n"
        f"{len(chaos.acknowledged)} acknowledged moves in {len(matches)} matches: none lost or "
        f"doubled, all replay, none stuck. Answers: {dict(chaos.statuses)}\n"
        f"The slowest tab caught up {chaos.slowest:.1f} s after recovery."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--setup", choices=SETUPS, default="hosted")
    options = parser.parse_args()
    print(asyncio.run(run(options.setup, options.faults, options.seed)))
