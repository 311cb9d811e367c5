import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.handlers.asgi import ASGIHandler

from gameportal.server import handler


@pytest.mark.parametrize(
    ("method", "turn", "most"), [("GET", 1000, 4), ("GET", 0, 12), ("POST", 1000, 12)]
)
def test_pages_take_turns_but_a_slow_one_gives_way(monkeypatch, method, turn, most):
    running, counts = set(), []

    async def answer(self, request):
        running.add(id(request))
        for _ in range(50):
            counts.append(await asyncio.sleep(0, len(running)))
        running.remove(id(request))

    async def crowd():
        server = handler.Handler()
        await asyncio.gather(
            *(server.run_get_response(SimpleNamespace(method=method)) for _ in range(12))
        )

    monkeypatch.setattr(ASGIHandler, "run_get_response", answer)
    monkeypatch.setattr(handler, "_LONGEST_TURN_SECONDS", turn)
    # In a thread of its own, since a browser test may have left a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, crowd()).result()
    assert max(counts) == most
