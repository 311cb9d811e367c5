"""What a player feels, in Chromium on a slow phone network."""

import asyncio
import time
from contextlib import suppress
from statistics import median

from tests.support.browsing import PHONE, at_ply, chromium, connected, seat_both
from tests.support.staging import BLOKUS_GAME

# Lighthouse's "slow 4G".
_ONE_WAY_SECONDS, _BYTES_A_SECOND = 0.075, 200_000


async def _slow_line(port):
    """Chromium's own throttling does not delay a socket's frames, so a proxy does it."""

    async def carry(reader, writer):
        loop, free_at = asyncio.get_running_loop(), 0
        while data := await reader.read(4096):
            free_at = max(free_at, loop.time()) + len(data) / _BYTES_A_SECOND
            loop.call_at(free_at + _ONE_WAY_SECONDS, writer.write, data)
        loop.call_at(max(free_at, loop.time()) + 2 * _ONE_WAY_SECONDS, writer.close)

    async def connect(reader, writer):
        await asyncio.sleep(2 * _ONE_WAY_SECONDS)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        # Python 3.11 logs a traceback for each connection that is still open at the end.
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                carry(reader, far_writer), carry(far_reader, writer), return_exceptions=True
            )

    return await asyncio.start_server(connect, "127.0.0.1")


def _measure(url):
    with chromium() as browser:
        pages = [
            browser.new_context(base_url=url, bypass_csp=True, **PHONE).new_page() for _ in range(3)
        ]
        seat_both(*pages[:2], "blokus")
        delays = []
        for ply, action in enumerate(BLOKUS_GAME[:11]):
            mover, other = pages[ply % 2], pages[1 - ply % 2]
            other.evaluate(
                "document.addEventListener('table:changed', () => requestAnimationFrame("
                "() => (window.shownAt = Date.now())), { once: true }); window.shownAt = 0"
            )
            sent = mover.evaluate(
                "action => { const at = Date.now(); document.dispatchEvent(new CustomEvent("
                "'table:act', { detail: { action, refuse() {} } })); return at; }",
                action,
            )
            delays.append(other.wait_for_function("() => window.shownAt").json_value() - sent)
            at_ply(mover, ply + 1)
        began = time.monotonic()
        pages[2].goto(pages[0].url.partition("seat/")[0])
        connected(pages[2])
        return median(delays), time.monotonic() - began


async def feel(site, scale):
    line = await _slow_line(int(site.serve().url.rpartition(":")[2]))
    url = f"http://127.0.0.1:{line.sockets[0].getsockname()[1]}"
    move, load = await asyncio.to_thread(_measure, url)
    line.close()
    yield f"from Place to the opponent's screen: median {move} ms"
    yield f"a table is live {load:.1f} s after a first visit begins"
