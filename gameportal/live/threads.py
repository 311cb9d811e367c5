"""Runs queries for async code on a few threads that keep their connections."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import connection

from gameportal.config.connections import lasting

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# Apart, so that a crowd connecting can delay neither a move nor the heartbeat. SQLite has one
# writer at a time, so more threads for commands would only sleep on its lock.
COMMANDS = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3, "commands")
CONNECTING = ThreadPoolExecutor(1, "connecting")
LOADING = ThreadPoolExecutor(1, "loading")
LOADING_FOR_ONE = ThreadPoolExecutor(1, "loading-for-one")
HEART = ThreadPoolExecutor(1, "heart")
UPKEEP = ThreadPoolExecutor(2, "upkeep")


async def query(
    pool: Executor, function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    def run() -> Result:
        with lasting():
            return function(*arguments)

    return await asyncio.get_running_loop().run_in_executor(pool, run)
