"""A helper process that lives exactly as long as its parent, even through `kill -9`."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_RESTART_SECONDS, _STOP_SECONDS = 1, 5
logger = logging.getLogger(__name__)


@contextmanager
def supervised(*command: str) -> Iterator[None]:
    """Runs a management command, and again whenever it dies. It must call `on_parent_exit`."""
    stopping = threading.Event()

    def keep_running() -> None:
        while not stopping.is_set():
            # Its own process group keeps Ctrl+C from reaching it ahead of the parent.
            child = subprocess.Popen(
                [sys.executable, "-m", "gameportal", *command],
                stdin=subprocess.PIPE,
                process_group=0 if os.name == "posix" else None,
            )
            while child.poll() is None and not stopping.wait(_RESTART_SECONDS):
                pass
            try:
                child.communicate(timeout=_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()
            if not stopping.is_set():
                logger.error("The %s ended with status %s. Restarting.", command[0], child.poll())

    keeper = threading.Thread(target=keep_running, name="supervisor")
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def on_parent_exit(callback: Callable[[], None]) -> None:
    """The pipe from the parent closes however the parent ends."""
    # On Windows, loading numpy hangs while a thread reads standard input (numpy issue 24290).
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())

    def wait() -> None:
        while os.read(pipe, 1):
            pass
        callback()

    threading.Thread(target=wait, name="orphan-watch", daemon=True).start()
