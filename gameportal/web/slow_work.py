"""Slow work inside a request waits in line, so that it leaves a core for everyone else."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from gameportal.config.connections import give_back


class WaitingLine:
    def __init__(self, width: int) -> None:
        self.width = width
        self._places = threading.Semaphore(width)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Whoever waits here holds a thread of their own, but no database connection."""
        give_back()
        with self._places:
            yield


HASHING = WaitingLine(max(1, (os.cpu_count() or 1) - 1))
# Python code that works on files holds the interpreter's lock, so a second thread gains nothing.
READING, WRITING = WaitingLine(1), WaitingLine(1)


class QueuingHasher(PBKDF2PasswordHasher):
    """Django's default, with the same stored hashes. Each takes a third of a second."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        with HASHING.turn():
            return super().encode(*args, **kwargs)
