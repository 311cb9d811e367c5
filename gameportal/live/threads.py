"""Runs queries for async code on a few threads that keep their connections."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# Apart, so that a crowd connecting cannot delay the heartbeat.
CONNECTING = ThreadPoolExecutor(2, "connecting")
WATCHING = ThreadPoolExecutor(2, "watching")


async def query(
    pool: Executor, function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    def run() -> Result:
        close_old_connections()
        return function(*arguments)

    return await asyncio.get_running_loop().run_in_executor(pool, run)
