"""What `make chaos` does to the site and its neighbours. Each fault ends by itself."""

import asyncio
import signal
from contextlib import suppress
from uuid import uuid4

import psutil

from tests.load.players import LOST, Client
from tests.support.environment import PASSWORD


def _family(process):
    return [process.stats, *process.stats.children()]


class Faults:
    def __init__(self, site, rng, inbox, tabs):
        self.site, self.rng, self.inbox, self.tabs = site, rng, inbox, tabs
        # How many times each action is sent, and who has been promised a mail.
        self.copies, self.promised = 1, set()
        self.kinds = {
            "kill daphne": lambda: self._crash(rng.choice(site.webs)),
            "kill the worker": lambda: self._crash(site.worker),
            "freeze daphne": lambda: self._freeze(rng.choice(site.webs)),
            "freeze the worker": lambda: self._freeze(site.worker),
            "fill the disk": self._fill_disk,
            "silence the mail server": self._silence_mail,
            "cut sockets": self._cut_sockets,
            "resend actions": self._resend,
        }
        if site.services:
            redis, postgres = site.services["redis"], site.services["postgres"]
            self.kinds |= {
                "kill Redis": lambda: self._crash(redis),
                # Its immediate shutdown, which it must recover from as from a crash.
                "crash PostgreSQL": lambda: self._crash(postgres, signal.SIGQUIT),
                "freeze Redis": lambda: self._freeze(redis),
                "freeze PostgreSQL": lambda: self._freeze(postgres),
            }

    async def _crash(self, process, how=signal.SIGKILL):
        await asyncio.to_thread(process.stop, how)
        await asyncio.sleep(self.rng.random())
        await asyncio.to_thread(process.start)

    async def _freeze(self, process):
        """Now and then for longer than any timeout between the processes."""
        process.stats.suspend()
        frozen = _family(process)
        try:
            for each in frozen:
                with suppress(psutil.NoSuchProcess):
                    each.suspend()
            await asyncio.sleep(self.rng.choice((0.5, 1, 2.5, 6)))
        finally:
            for each in frozen:
                with suppress(psutil.NoSuchProcess):
                    each.resume()

    async def _fill_disk(self):
        """With no file allowed to grow, every write of the database's fails, as on a full disk."""
        postgres = self.site.services.get("postgres")
        writers = [postgres] if postgres else [*self.site.webs, self.site.worker]
        for size, seconds in ((0, 2.5), ("unlimited", 0)):
            for writer in writers:
                with suppress(psutil.NoSuchProcess):
                    await asyncio.to_thread(writer.limit_files, size)
            await asyncio.sleep(seconds)
        if postgres:
            # It gives up when it cannot write its log, and its supervisor starts it again.
            await self._crash(postgres, signal.SIGQUIT)

    async def _silence_mail(self):
        self.inbox.is_silent, name = True, f"p{uuid4().hex[:8]}"
        client, address = Client(self.site.url), f"{name}@example.org"
        fields = {"username": name, "email": address, "password1": PASSWORD, "password2": PASSWORD}
        with suppress(*LOST):
            if (await client.post("/accounts/signup/", **fields)).status == 302:
                self.promised.add(address)
        await client.http.close()
        await asyncio.sleep(1)
        # It stays silent through whatever comes next.
        asyncio.get_running_loop().call_later(4, setattr, self.inbox, "is_silent", False)

    async def _cut_sockets(self):
        for tab in self.tabs():
            if tab.socket and self.rng.random() < 0.7:
                tab.socket._writer.transport.abort()

    async def _resend(self):
        self.copies = 3
        await asyncio.sleep(0.7)
        self.copies = 1
