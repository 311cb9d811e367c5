"""Sends to groups from ordinary code, without waiting. The watcher repairs what gets lost."""

import asyncio
import hashlib
import threading
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from gameportal.logs import surviving
from gameportal.matches.table import Table

_loop: asyncio.AbstractEventLoop | None = None
_lock = threading.Lock()


def match_group(code: str) -> str:
    return f"match.{code}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def fingerprint(session_key: str | None) -> str:
    return hashlib.sha256(session_key.encode()).hexdigest() if session_key else ""


def change_message(table: Table) -> dict[str, Any]:
    return {"type": "match.changed", "version": table.match.version, "table": table.pack()}


def publish_change(table: Table) -> None:
    _publish(match_group(table.match.code), change_message(table))


def publish_sign_out(player_id: int, session_key: str | None = None) -> None:
    """Closes the player's sockets: those of one session, or all."""
    _publish(player_group(player_id), {"type": "signed.out", "session": fingerprint(session_key)})


def publish_on(loop: asyncio.AbstractEventLoop) -> None:
    """A web process sends from the loop that its consumers run on."""
    global _loop
    _loop = loop


def _publish(group: str, message: dict[str, Any]) -> None:
    with _lock:
        if _loop is None and settings.REDIS_URL:
            loop = asyncio.new_event_loop()
            threading.Thread(target=loop.run_forever, name="publisher", daemon=True).start()
            publish_on(loop)
    if _loop:
        asyncio.run_coroutine_threadsafe(_send(group, message), _loop)


async def _send(group: str, message: dict[str, Any]) -> None:
    with surviving("Publishing a change"):
        await get_channel_layer().group_send(group, message)
