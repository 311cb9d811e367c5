"""Shares a worker's threads between players."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")

_REMEMBERED = 10_000


class Rota:
    """A player gets one thread at a time, and whoever was served longest ago goes first."""

    def __init__(self) -> None:
        self._lock, self._turns = threading.Lock(), count(1)
        self._last_turn: dict[Hashable, int] = {}
        self._busy: set[Hashable] = set()

    @contextmanager
    def turn(
        self, waiting: Iterable[tuple[Hashable, Item]], claim: Callable[[Item], bool]
    ) -> Iterator[Item | None]:
        """`waiting` has each item with its player, oldest first. `claim` may refuse one."""
        with self._lock:
            line = sorted(waiting, key=lambda entry: self._last_turn.get(entry[0], 0))
            chosen = next((e for e in line if e[0] not in self._busy and claim(e[1])), None)
            if chosen:
                if len(self._last_turn) > _REMEMBERED:
                    self._last_turn.clear()
                self._last_turn[chosen[0]] = next(self._turns)
                self._busy.add(chosen[0])
        try:
            yield chosen[1] if chosen else None
        finally:
            if chosen:
                self._busy.discard(chosen[0])
